// C += A B with dynamic shapes, a work-item for each result. Here A is 2x64, and B 64x2.
// LAUNCH: matmul(a, a, i64:0, i64:2, i64:64, i64:64, i64:1, b, b, i64:0, i64:64, i64:2, i64:2, i64:1, c, c, i64:0, i64:2, i64:2, i64:2, i64:1) items=2 groups=2
gpu.module @kernels {
  gpu.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %i = gpu.block_id x
    %j = gpu.thread_id x
    %depth = memref.dim %a, %c1 : memref<?x?xf32>
    scf.for %k = %c0 to %depth step %c1 {
      %x = memref.load %a[%i, %k] : memref<?x?xf32>
      %y = memref.load %b[%k, %j] : memref<?x?xf32>
      %old = memref.load %c[%i, %j] : memref<?x?xf32>
      %product = arith.mulf %x, %y : f32
      %new = arith.addf %old, %product : f32
      memref.store %new, %c[%i, %j] : memref<?x?xf32>
    }
    gpu.return
  }
}
