// A row's maximum and its sum in one loop, a work-item for each row. Here there are 4 rows of 64.
// LAUNCH: maximum_and_sum(in, in, i64:0, i64:4, i64:64, i64:64, i64:1, most, most, i64:0, i64:4, i64:1, sum, sum, i64:0, i64:4, i64:1) items=4
gpu.module @kernels {
  gpu.func @maximum_and_sum(%in: memref<?x?xf32>, %maxima: memref<?xf32>, %sums: memref<?xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %row = gpu.thread_id x
    %length = memref.dim %in, %c1 : memref<?x?xf32>
    scf.for %column = %c0 to %length step %c1 {
      %x = memref.load %in[%row, %column] : memref<?x?xf32>
      %old_maximum = memref.load %maxima[%row] : memref<?xf32>
      %old_sum = memref.load %sums[%row] : memref<?xf32>
      %maximum = arith.maximumf %old_maximum, %x : f32
      %sum = arith.addf %old_sum, %x : f32
      memref.store %maximum, %maxima[%row] : memref<?xf32>
      memref.store %sum, %sums[%row] : memref<?xf32>
    }
    gpu.return
  }
}
