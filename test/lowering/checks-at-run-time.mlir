// With check-bounds and assert-messages, a kernel says what is wrong before it traps. The index
// comes from memory, so nothing is proved beforehand. Each access is first made at the last index
// that it allows, and then at the next.
// DEFINE: %{case} =
// DEFINE: %{run} = sed 's/@load(%%rows, %%bad/@%{case}(%%rows, %%bad/' %s > '%t 50%%.mlir' && not %python -B \
// DEFINE:   %root/test/fitting/Inputs/run_program.py --unlinked '%t 50%%.mlir' 'check-bounds assert-messages' 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{case}
// REDEFINE: %{case} = load
// RUN: %{run}
// REDEFINE: %{case} = vector
// RUN: %{run}
// REDEFINE: %{case} = masked
// RUN: %{run}
// REDEFINE: %{case} = gather
// RUN: %{run}
// REDEFINE: %{case} = transfer
// RUN: %{run}
// REDEFINE: %{case} = assertion
// RUN: %{run}
// By default, a kernel needs no host call.
// RUN: mlir-hsaco %s --chip gfx942 --emit isa | not grep hidden_hostcall_buffer
// RUN: mlir-hsaco %s --chip gfx1100 --check-bounds --index-bitwidth 32 --emit isa | grep hidden_hostcall_buffer

!rows = memref<?x8xf32>

func.func private @load(%rows: !rows, %beyond: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %word = memref.load %beyond[] : memref<i32>
    %step = arith.index_cast %word : i32 to index
    %at = arith.addi %step, %c7 : index
    // load: 50%.mlir:[[@LINE+1]]:{{[0-9]+}}: index 8 is out of bounds: dimension 1 has size 8, in work-item (0, 0, 0) of group (0, 0, 0)
    %x = memref.load %rows[%tx, %at] : !rows
    memref.store %x, %rows[%c1, %c0] : !rows
    gpu.terminator
  }
  return
}

func.func private @vector(%rows: !rows, %beyond: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %word = memref.load %beyond[] : memref<i32>
    %step = arith.index_cast %word : i32 to index
    %at = arith.addi %step, %c4 : index
    // vector: 50%.mlir:[[@LINE+1]]:{{[0-9]+}}: index 8 is out of bounds: dimension 1 has size 8, in work-item (0, 0, 0) of group (0, 0, 0)
    %x = vector.load %rows[%tx, %at] : !rows, vector<4xf32>
    vector.store %x, %rows[%c1, %c0] : !rows, vector<4xf32>
    gpu.terminator
  }
  return
}

func.func private @masked(%rows: !rows, %beyond: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %word = memref.load %beyond[] : memref<i32>
    %step = arith.index_cast %word : i32 to index
    %at = arith.addi %step, %c6 : index
    %mask = vector.create_mask %c2 : vector<4xi1>
    %idle = arith.constant dense<0.0> : vector<4xf32>
    // masked: 50%.mlir:[[@LINE+1]]:{{[0-9]+}}: index 8 is out of bounds: dimension 1 has size 8, in work-item (0, 0, 0) of group (0, 0, 0)
    %x = vector.maskedload %rows[%tx, %at], %mask, %idle : !rows, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.store %x, %rows[%c1, %c0] : !rows, vector<4xf32>
    gpu.terminator
  }
  return
}

func.func private @gather(%rows: !rows, %beyond: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %word = memref.load %beyond[] : memref<i32>
    %step = arith.index_cast %word : i32 to index
    %at = arith.addi %step, %c5 : index
    %mask = vector.create_mask %c2 : vector<4xi1>
    %idle = arith.constant dense<0.0> : vector<4xf32>
    %steps = arith.constant dense<[0, 2, 99, -99]> : vector<4xi32>
    // gather: 50%.mlir:[[@LINE+1]]:{{[0-9]+}}: index 8 is out of bounds: dimension 1 has size 8, in work-item (0, 0, 0) of group (0, 0, 0)
    %x = vector.gather %rows[%tx, %at] [%steps], %mask, %idle : !rows, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.store %x, %rows[%c1, %c0] : !rows, vector<4xf32>
    gpu.terminator
  }
  return
}

func.func private @transfer(%rows: !rows, %beyond: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %word = memref.load %beyond[] : memref<i32>
    %step = arith.index_cast %word : i32 to index
    %at = arith.addi %step, %c5 : index
    %pad = arith.constant 0.0 : f32
    // transfer: 50%.mlir:[[@LINE+1]]:{{[0-9]+}}: index 8 is out of bounds: dimension 1 has size 8, in work-item (0, 0, 0) of group (0, 0, 0)
    %x = vector.transfer_read %rows[%tx, %at], %pad {in_bounds = [false, true]} : !rows, vector<3x3xf32>
    %corner = vector.extract %x[0, 0] : f32 from vector<3x3xf32>
    memref.store %corner, %rows[%c1, %c0] : !rows
    gpu.terminator
  }
  return
}

func.func private @assertion(%rows: !rows, %beyond: memref<i32>) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %word = memref.load %beyond[] : memref<i32>
    %step = arith.index_cast %word : i32 to index
    %at = arith.addi %step, %c7 : index
    %holds = arith.cmpi ult, %at, %c8 : index
    // assertion: 50%.mlir:[[@LINE+1]]:{{[0-9]+}}: assertion failed: 100% "sure" %s, in work-item (0, 0, 0) of group (0, 0, 0)
    cf.assert %holds, "100% \"sure\" %s"
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = gpu.alloc host_shared (%c2) : !rows
  %good = gpu.alloc host_shared () : memref<i32>
  %bad = gpu.alloc host_shared () : memref<i32>
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  memref.store %zero, %good[] : memref<i32>
  memref.store %one, %bad[] : memref<i32>
  call @load(%rows, %good) : (!rows, memref<i32>) -> ()
  call @vector(%rows, %good) : (!rows, memref<i32>) -> ()
  call @masked(%rows, %good) : (!rows, memref<i32>) -> ()
  call @gather(%rows, %good) : (!rows, memref<i32>) -> ()
  call @transfer(%rows, %good) : (!rows, memref<i32>) -> ()
  call @assertion(%rows, %good) : (!rows, memref<i32>) -> ()
  call @load(%rows, %bad) : (!rows, memref<i32>) -> ()
  return
}
