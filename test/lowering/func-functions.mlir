// A func.func may be a kernel or a library's function, whoever lowers it.
// RUN: llvm-as %S/Inputs/library.ll -o %t.bc
// RUN: mlir-hsaco %s --chip gfx942 --link-bitcode %t.bc --emit llvm | FileCheck %s --implicit-check-not=_mlir_ciface_fill
// RUN: %hsaco-opt %s --convert-gpu-to-rocdl=chipset=gfx942 --reconcile-unrealized-casts \
// RUN:   --gpu-to-hsaco='chip=gfx942 link-bitcode=%t.bc' | %inspect metadata | FileCheck %s --check-prefix=PASS

// CHECK: amdgpu_kernel void @fill(
// CHECK: @llvm.fma.f32
// CHECK: fmul float %{{.*}}, 3.0
// CHECK: fadd float %{{.*}}, 7.0
// PASS-NOT: .symbol:
// PASS: .symbol: fill.kd
// PASS-NOT: .symbol:
gpu.module @kernels {
  func.func private @__ocml_exp10_f32(f32) -> f32
  func.func private @triple(f32) -> f32
  // The library has only this one's C wrapper.
  func.func private @add_seven(f32) -> f32

  func.func @fill(%out: memref<f32>, %x: f32) attributes {gpu.kernel} {
    %power = call @__ocml_exp10_f32(%x) : (f32) -> f32
    %tripled = call @triple(%power) : (f32) -> f32
    %sum = call @add_seven(%tripled) : (f32) -> f32
    memref.store %sum, %out[] : memref<f32>
    return
  }
}
