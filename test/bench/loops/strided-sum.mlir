// Rows' sums, with strides that are known only at run time. Here there are 4 rows of 64, backwards.
// LAUNCH: strided_sum(in, in, i64:252, i64:4, i64:64, i64:1, i64:-4, out, out, i64:0, i64:4, i64:1) items=4
!matrix = memref<?x?xf32, strided<[?, ?], offset: ?>>
gpu.module @kernels {
  gpu.func @strided_sum(%in: !matrix, %sums: memref<?xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %row = gpu.thread_id x
    %length = memref.dim %in, %c1 : !matrix
    scf.for %column = %c0 to %length step %c1 {
      %x = memref.load %in[%row, %column] : !matrix
      %old = memref.load %sums[%row] : memref<?xf32>
      %new = arith.addf %old, %x : f32
      memref.store %new, %sums[%row] : memref<?xf32>
    }
    gpu.return
  }
}
