// Math of the LLVM dialect compiles inside a gpu.func, and keeps its fast-math flags.
// RUN: mlir-hsaco %s --chip gfx942 -O0 --emit llvm | FileCheck %s
// CHECK-LABEL: define {{.*}} @math(
// CHECK: call {{.*}}@__ocml_pow_f32(
// CHECK: call afn {{.*}}@llvm.sin.f32(
// CHECK: call {{.*}}@__ocml_fmod_f32(
gpu.module @kernels {
  gpu.func @math(%x: f32, %y: f32, %out: memref<f32>) kernel {
    %power = llvm.intr.pow(%x, %y) : (f32, f32) -> f32
    %sine = llvm.intr.sin(%power) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
    %rest = llvm.frem %sine, %y : f32
    memref.store %rest, %out[] : memref<f32>
    gpu.return
  }
}
