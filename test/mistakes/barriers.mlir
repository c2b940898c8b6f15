// A barrier that only part of a group reaches gets a warning.
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco="chip=gfx942 on-spill=ignore" --verify-diagnostics -o /dev/null

func.func @in_a_branch() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c512 = arith.constant 512 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    %is_low = arith.cmpi ult, %tx, %c64 : index
    scf.if %is_low {
      // expected-warning @below {{in group (0, 0, 0), work-item (0, 0, 0) does and (64, 0, 0) does not}}
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @in_the_last_group() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c256 = arith.constant 256 : index
  %c1000 = arith.constant 1000 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %fits = arith.cmpi ult, %id, %c1000 : index
    scf.if %fits {
      // expected-warning @below {{in group (3, 0, 0), work-item (0, 0, 0) does and (232, 0, 0) does not}}
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @in_the_last_turn() {
  %c1 = arith.constant 1 : index
  %c512 = arith.constant 512 : index
  %c600 = arith.constant 600 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    scf.for %i = %tx to %c600 step %c512 {
      // expected-warning @below {{(88, 0, 0) does not}}
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @reduction(%out: memref<i32>, %v: i32) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c128 = arith.constant 128 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %is_low = arith.cmpi ult, %tx, %c8 : index
    scf.if %is_low {
      // expected-warning @below {{only part of the work-group reaches}}
      %sum = gpu.all_reduce add %v uniform {} : (i32) -> i32
      memref.store %sum, %out[] : memref<i32>
    }
    gpu.terminator
  }
  return
}
