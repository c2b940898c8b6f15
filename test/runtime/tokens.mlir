// Which stream gpu-lower-to-hsaco gives a token. token-graphs.test checks the order of the work.
// RUN: %build-hip
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 \
// RUN:   | env STAND_IN_CHIPS=gfx942,gfx942 %on-stand-in | FileCheck %s

func.func @main() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %fill = arith.constant 7 : i32

  // A stream outlives its first wait. A fork does not wait for later work.
  // CHECK: hipStreamCreate()
  // CHECK-NEXT: hipMallocManaged(16)
  // CHECK-NEXT: hipMemsetD32Async(managed1, 0x7, 4, stream1)
  // CHECK-NEXT: hipEventCreateWithFlags
  // CHECK-NEXT: hipEventRecord(event1, stream1)
  // CHECK-NEXT: hipStreamSynchronize(stream1)
  // CHECK-NEXT: hipMemsetD32Async(managed1, 0x7, 4, stream1)
  // CHECK-NEXT: hipStreamCreate()
  // CHECK-NEXT: hipStreamWaitEvent(stream2, event1)
  %buffer, %made = gpu.alloc async host_shared () : memref<4xi32>
  %first = gpu.memset async [%made] %buffer, %fill : memref<4xi32>, i32
  gpu.wait [%first]
  %second = gpu.memset async [%first] %buffer, %fill : memref<4xi32>, i32
  %fork = gpu.wait async [%first]

  // Each device has its own null stream, so work on it ends before the device changes.
  // CHECK: hipMemsetD32Async(managed1, 0x7, 4, null)
  // CHECK-NEXT: hipStreamSynchronize(null)
  // CHECK-NEXT: hipSetDevice(1)
  %start = memref.alloca_scope -> !gpu.async.token {
    %token = gpu.wait async
    memref.alloca_scope.return %token : !gpu.async.token
  }
  %last = scf.for %i = %0 to %1 step %1 iter_args(%token = %start) -> !gpu.async.token {
    %next = gpu.memset async [%token] %buffer, %fill : memref<4xi32>, i32
    scf.yield %next : !gpu.async.token
  }
  %device = arith.constant 1 : i32
  gpu.set_default_device %device
  gpu.dealloc [%last] %buffer : memref<4xi32>
  // CHECK: live at exit: [ ]
  return
}
