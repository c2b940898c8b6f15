// A rounding mode that the back end would ignore is refused. MLIR 22's arithmetic has none.
// REQUIRES: llvm-23
// RUN: %hsaco-opt %s --verify-diagnostics --gpu-lower-to-hsaco=chip=gfx942 -o /dev/null

gpu.module @kernels {
  gpu.func @k(%x: f32, %out: memref<f32>) kernel {
    // expected-error @below {{arithmetic can only round to nearest even}}
    %sum = arith.addf %x, %x upward : f32
    memref.store %sum, %out[] : memref<f32>
    gpu.return
  }
}
