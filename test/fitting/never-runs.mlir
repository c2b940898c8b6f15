// A kernel that would divide by zero is no mistake where its launch has no work-items, or is not
// reached. If it does run, it traps.

// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 --verify-diagnostics | %inspect isa | FileCheck %s
// CHECK: s_trap 2

func.func private @rotate(%data: memref<?xi32>, %count: index) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %count, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %next = arith.addi %bx, %c1 : index
    %place = arith.remui %next, %count : index
    memref.store %one, %data[%place] : memref<?xi32>
    gpu.terminator
  }
  return
}

func.func @empty(%data: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  call @rotate(%data, %c0) : (memref<?xi32>, index) -> ()
  return
}
