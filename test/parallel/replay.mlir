// MLIR's translation leaves unused constants behind, which its bitcode does not have. The two share
// a cache key, so they must be divided alike.
// RUN: %scratch && mlir-hsaco %s -q --chip gfx942 --split-kernels --dump-dir dump -o first
// RUN: sh dump/tables.gfx942/replay.sh -q && cmp first dump/tables.gfx942/replay.hsaco
gpu.module @tables {
  memref.global "private" constant @table : memref<4xf32> = dense<[1.0, 2.0, 3.0, 5.0]>
  gpu.func @one(%out: memref<4xf32>) kernel {
    %lane = gpu.thread_id x
    %table = memref.get_global @table : memref<4xf32>
    %entry = memref.load %table[%lane] : memref<4xf32>
    memref.store %entry, %out[%lane] : memref<4xf32>
    gpu.return
  }
  gpu.func @other(%out: memref<4xf32>) kernel {
    %lane = gpu.thread_id x
    %table = memref.get_global @table : memref<4xf32>
    %entry = memref.load %table[%lane] : memref<4xf32>
    memref.store %entry, %out[%lane] : memref<4xf32>
    gpu.return
  }
}
