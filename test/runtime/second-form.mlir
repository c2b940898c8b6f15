// At level 3, the host picks a kernel's 32-bit form where the sizes and the addresses allow it.
// RUN: %build-hip
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx942 opt-level=3' | %on-stand-in | grep Launch | FileCheck %s
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 | not grep copy_kernel_i32

!row = memref<?xf32, strided<[?], offset: ?>>

func.func @copy(%from: !row, %to: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = memref.dim %from, %c0 : !row
  %start = gpu.wait async
  %done = gpu.launch async [%start] blocks(%bx, %by, %bz) in (%gx = %count, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %x = memref.load %from[%bx] : !row
    memref.store %x, %to[%bx] : !row
    gpu.terminator
  }
  gpu.wait [%done]
  return
}

// Copies four floats from the start of a buffer to a view of it.
func.func private @copy_to(%offset: index, %stride: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %all = gpu.alloc() : memref<64xf32>
  %from = memref.reinterpret_cast %all to offset: [%c0], sizes: [%c4], strides: [%c1] : memref<64xf32> to !row
  %to = memref.reinterpret_cast %all to offset: [%offset], sizes: [%c4], strides: [%stride] : memref<64xf32> to !row
  call @copy(%from, %to) : (!row, !row) -> ()
  gpu.dealloc %all : memref<64xf32>
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c63 = arith.constant 63 : index
  %c536870907 = arith.constant 536870907 : index
  %c536870908 = arith.constant 536870908 : index
  // The views touch, and the launch keeps a stream of its own.
  // CHECK: copy_kernel_i32, {{.*}} stream
  call @copy_to(%c4, %c1) : (index, index) -> ()
  // They share an element.
  // CHECK-NEXT: copy_kernel,
  call @copy_to(%c3, %c1) : (index, index) -> ()
  // The last element ends 4 bytes before 2 GiB, and then at 2 GiB.
  // CHECK-NEXT: copy_kernel_i32,
  // CHECK-NEXT: copy_kernel,
  call @copy_to(%c536870907, %c1) : (index, index) -> ()
  call @copy_to(%c536870908, %c1) : (index, index) -> ()
  // CHECK-NEXT: copy_kernel,
  %backwards = arith.constant -1 : index
  call @copy_to(%c63, %backwards) : (index, index) -> ()
  return
}
