// A parallel loop that ends with no kernel gets a warning.
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco="chip=gfx942 on-spill=ignore" --verify-diagnostics -o /dev/null
// RUN: not mlir-hsaco %s --chip gfx942 2>&1 | FileCheck %s
// CHECK: warning: this parallel loop runs on the host
// CHECK: error: {{.*}} has no gpu.module

func.func @fill(%x: memref<256xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  // expected-warning @below {{runs on the host, and the program has no kernel}}
  scf.parallel (%i) = (%c0) to (%c256) step (%c1) {
    memref.store %v, %x[%i] : memref<256xf32>
  }
  return
}
