// Each kernel copies one buffer to another.
// DEFINE: %{options} =
// DEFINE: %{kernels} = rm -rf %t && %hsaco-opt %s -o %t.mlir \
// DEFINE:   --gpu-lower-to-hsaco="chip=gfx942 dump-dir=%t report-dir=%t %{options}" && cat %t/*/0-input.ll
// RUN: %{kernels} | FileCheck %s

!row = memref<64xf32>
!odd = memref<64xf32, strided<[2], offset: 1>>
func.func private @wait() {
  gpu.barrier
  return
}

// Two allocations.
// CHECK: define {{.*}} @a_kernel(ptr noalias readonly %0, ptr noalias %1)
func.func @a() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %a = gpu.alloc() : !row
  %b = gpu.alloc() : !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  return
}

// Two views of one.
// CHECK: define {{.*}} @b_kernel(ptr %0, ptr %1)
func.func @b() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %both = gpu.alloc() : memref<128xf32>
  %a = memref.reinterpret_cast %both to offset: [0], sizes: [64], strides: [1] : memref<128xf32> to !row
  %b = memref.subview %both[1] [64] [2] : memref<128xf32> to !odd
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    memref.store %x, %b[%tx] : !odd
    gpu.terminator
  }
  return
}

// The second may be the first.
// CHECK: define {{.*}} @c_kernel(ptr %0, ptr %1)
func.func @c(%flag: i1) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %a = gpu.alloc() : !row
  %b = gpu.alloc() : !row
  %either = arith.select %flag, %a, %b : !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    memref.store %x, %either[%tx] : !row
    gpu.terminator
  }
  return
}

// What is loaded may be anything.
// CHECK: define {{.*}} @d_kernel(ptr %0, ptr %1)
func.func @d(%cell: memref<!row>) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %a = gpu.alloc() : !row
  %b = memref.load %cell[] : memref<!row>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  return
}

// A caller's buffer is older than the function's own.
// CHECK: define {{.*}} @e_kernel(ptr %0, ptr noalias %1)
func.func @e(%a: !row) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %b = gpu.alloc() : !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  return
}

// Across a barrier, others may write to what this work-item writes.
// CHECK: define {{.*}} @f_kernel(ptr noalias readonly %0, ptr %1)
func.func @f() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %a = gpu.alloc() : !row
  %b = gpu.alloc() : !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    func.call @wait() : () -> ()
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  return
}

// After an atomic, another kernel may have written to either.
// CHECK: define {{.*}} @g_kernel(ptr %0, ptr %1)
func.func @g() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %a = gpu.alloc() : !row
  %b = gpu.alloc() : !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    %old = memref.atomic_rmw addf %x, %b[%c0] : (f32, !row) -> f32
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  return
}

// A raw pointer may reach either.
// CHECK: define {{.*}} @h_kernel(ptr %0, ptr %1, i64 %2)
func.func @h(%address: i64) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %a = gpu.alloc() : !row
  %b = gpu.alloc() : !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %a[%tx] : !row
    %raw = llvm.inttoptr %address : i64 to !llvm.ptr
    llvm.store %x, %raw : f32, !llvm.ptr
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  return
}

// From the second turn on, both are one buffer.
// CHECK: define {{.*}} @i_kernel(ptr %0, ptr %1)
func.func @i() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %first = gpu.alloc() : !row
  %second = gpu.alloc() : !row
  %last:2 = scf.for %turn = %c0 to %c4 step %c1 iter_args(%a = %first, %b = %second) -> (!row, !row) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
      %x = memref.load %a[%tx] : !row
      memref.store %x, %b[%tx] : !row
      gpu.terminator
    }
    scf.yield %b, %b : !row, !row
  }
  return
}
