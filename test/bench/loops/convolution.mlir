// A 3x3 convolution over channels, a work-item for each result. Here there are 8 channels of 4x4.
// LAUNCH: convolution(in, in, i64:0, i64:8, i64:4, i64:4, i64:16, i64:4, i64:1, filter, filter, i64:0, i64:8, i64:3, i64:3, i64:9, i64:3, i64:1, out, out, i64:0, i64:2, i64:2, i64:2, i64:1) items=2 groups=2
gpu.module @kernels {
  gpu.func @convolution(%in: memref<?x?x?xf32>, %filter: memref<?x3x3xf32>, %out: memref<?x?xf32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %row = gpu.block_id x
    %column = gpu.thread_id x
    %channels = memref.dim %filter, %c0 : memref<?x3x3xf32>
    scf.for %channel = %c0 to %channels step %c1 {
      scf.for %down = %c0 to %c3 step %c1 {
        scf.for %across = %c0 to %c3 step %c1 {
          %i = arith.addi %row, %down : index
          %j = arith.addi %column, %across : index
          %x = memref.load %in[%channel, %i, %j] : memref<?x?x?xf32>
          %weight = memref.load %filter[%channel, %down, %across] : memref<?x3x3xf32>
          %old = memref.load %out[%row, %column] : memref<?x?xf32>
          %product = arith.mulf %x, %weight : f32
          %new = arith.addf %old, %product : f32
          memref.store %new, %out[%row, %column] : memref<?x?xf32>
        }
      }
    }
    gpu.return
  }
}
