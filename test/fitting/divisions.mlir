// A divisor that is the same for the whole launch needs no division. generated.test checks the values.
// DEFINE: %{options} =
// DEFINE: %{kernels} = rm -rf %t && %hsaco-opt %s -o %t.mlir \
// DEFINE:   --gpu-lower-to-hsaco="chip=gfx942 dump-dir=%t report-dir=%t %{options}" && cat %t/*/0-input.ll
// RUN: %{kernels} | FileCheck %s
// RUN: cat %t/a_*.json | grep -o '"name": .*' | FileCheck %s --check-prefix=NAMES

// The quotient and the remainder share a multiplier, and the others each have their own.
// CHECK-LABEL: define {{.*}} @a_kernel(
// CHECK-NOT: {{[su](div|rem)}}
// CHECK: ret void
// NAMES: "%width"
// NAMES-COUNT-3: "(multiplier of the division at {{[0-9]+:[0-9]+}})"
// NAMES-NOT: multiplier
func.func @a(%out: memref<?xindex>, %width: index, %rows: memref<?x?xf32>, %step: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %row = arith.divui %id, %width : index
    %column = arith.remui %id, %width : index
    %size = memref.dim %rows, %c1 : memref<?x?xf32>
    %twice = arith.muli %size, %c2 : index
    %parts:2 = affine.delinearize_index %column into (%twice) : index, index
    %words = arith.index_cast %parts#1 : index to i32
    %lanes = vector.broadcast %words : i32 to vector<2xi32>
    %steps = vector.broadcast %step : i32 to vector<2xi32>
    %shares = arith.floordivsi %lanes, %steps : vector<2xi32>
    %share = vector.extract %shares[1] : i32 from vector<2xi32>
    %result = arith.index_cast %share : i32 to index
    memref.store %result, %out[%row] : memref<?xindex>
    gpu.terminator
  }
  return
}

// Memory may change while the kernel runs.
// CHECK-LABEL: define {{.*}} @b_kernel(ptr %0)
// CHECK: udiv
func.func @b(%data: memref<64xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %divisor = memref.load %data[%c0] : memref<64xindex>
    %share = arith.divui %tx, %divisor : index
    memref.store %share, %data[%tx] : memref<64xindex>
    gpu.terminator
  }
  return
}
