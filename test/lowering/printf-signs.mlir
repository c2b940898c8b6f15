// gpu.printf extends an integer by its sign where the format reads a signed one.
// RUN: mlir-hsaco %s --chip gfx942 --emit mlir | FileCheck %s
// CHECK-LABEL: llvm.func @show(
// CHECK-DAG: llvm.sext %arg0 : i8 to i64
// CHECK-DAG: llvm.zext %arg1 : i8 to i64
// CHECK-DAG: llvm.sext %arg2 : i16 to i64
// CHECK-DAG: llvm.zext %arg3 : i16 to i64
// CHECK-DAG: llvm.sext %arg4 : i32 to i64
// CHECK-DAG: llvm.zext %arg5 : i1 to i64
gpu.module @kernels {
  gpu.func @show(%a: i8, %b: i8, %c: i16, %d: i16, %e: i32, %f: i1) kernel {
    gpu.printf "%4d 100%%d %u %*x %li %d\n", %a, %b, %c, %d, %e, %f : i8, i8, i16, i16, i32, i1
    gpu.return
  }
}
