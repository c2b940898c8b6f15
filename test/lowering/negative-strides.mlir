// With nuw on its address, a 32-bit stride would be extended with zeros.
// RUN: mlir-hsaco %s --chip gfx942 --index-bitwidth 32 --emit llvm | FileCheck %s
!any = memref<?xf32, strided<[?], offset: ?>>
!backwards = memref<8xf32, strided<[-1], offset: 7>>
gpu.module @strides {
  // CHECK-LABEL: @copy(
  // CHECK-NOT: {{mul nuw|zext nneg}}
  // CHECK: sext i32
  // CHECK: load float, {{.*}} !nontemporal
  // CHECK-NOT: mul nuw
  // CHECK: store float
  gpu.func @copy(%in: !any, %out: !backwards) kernel {
    %lane = gpu.thread_id x
    %value = memref.load %in[%lane] {nontemporal = true} : !any
    memref.store %value, %out[%lane] : !backwards
    gpu.return
  }
}
