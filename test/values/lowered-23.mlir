// The values of the operations that MLIR 23 has added, where the lowering spells them out.
// REQUIRES: llvm-23
// RUN: %compare-values %s %t --pipelines=O0,O2 --bare-pointers --chip=gfx90a

// BUFFER: singles = 0x007fffff, 0x80000001, 0x00800000, 0x7fc00000
// BUFFER: bytes = i8:0x07, i8:0x81, i8:0x08, i8:0x38
gpu.module @kernels {
  // LAUNCH: flush(singles, bytes) items=4
  // EXPECT: singles = 0, 0x80000000, 0x00800000, 0x7fc00000
  // EXPECT: bytes = i8:0, i8:0x80, i8:0x08, i8:0x38
  gpu.func @flush(%singles: memref<4xf32>, %bytes: memref<4xf8E4M3FN>) kernel {
    %i = gpu.thread_id x
    %single = memref.load %singles[%i] : memref<4xf32>
    %flushed = arith.flush_denormals %single : f32
    memref.store %flushed, %singles[%i] : memref<4xf32>
    %byte = memref.load %bytes[%i] : memref<4xf8E4M3FN>
    %flushed_byte = arith.flush_denormals %byte : f8E4M3FN
    memref.store %flushed_byte, %bytes[%i] : memref<4xf8E4M3FN>
    gpu.return
  }

  // 7/512, -1/512, 1/64 and 1.
  // LAUNCH: convert(bytes, out) items=4
  // EXPECT: out = i8:0x23, i8:0x98, i8:0x24, i8:0x3c
  gpu.func @convert(%bytes: memref<4xf8E4M3FN>, %out: memref<4xf8E5M2>) kernel {
    %i = gpu.thread_id x
    %byte = memref.load %bytes[%i] : memref<4xf8E4M3FN>
    %other = arith.convertf %byte : f8E4M3FN to f8E5M2
    memref.store %other, %out[%i] : memref<4xf8E5M2>
    gpu.return
  }
}
