// Operations without tokens share a stream, and the host waits only where it must. Each
// gpu.host_register shows in the record how far the host has come.
// RUN: %build-hip
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 | %on-stand-in | grep 'Stream\|Launch\|Memcpy\|egister\|Free\|^[0-9]\|exit' \
// RUN:   | FileCheck %s
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx942 fit-launches=none' | %on-stand-in \
// RUN:   | grep -c StreamSynchronize | FileCheck %s --check-prefix=NONE
// NONE: 12

!row = memref<4xi32>
func.func private @rtclock() -> f64

func.func private @copy(%from: !row, %to: !row) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %from[%tx] : !row
    memref.store %x, %to[%tx] : !row
    gpu.terminator
  }
  return
}

func.func private @first(%row: !row) -> i32 {
  %c0 = arith.constant 0 : index
  %x = memref.load %row[%c0] : !row
  return %x : i32
}

func.func private @from_stack(%to: !row) {
  %local = memref.alloca() : !row
  gpu.memcpy %to, %local : !row, !row
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %a = gpu.alloc host_shared () : !row
  %b = gpu.alloc host_shared () : !row
  %other = gpu.alloc host_shared () : !row
  %mark = memref.alloc() : !row
  %marker = memref.cast %mark : !row to memref<*xi32>

  // Neither a call, a loop, a read of the source nor a write elsewhere waits.
  // CHECK:      hipStreamCreate
  // CHECK-COUNT-3: Launch{{.*}}stream1
  // CHECK-NEXT: hipHostRegister
  scf.for %turn = %c0 to %c3 step %c1 {
    func.call @copy(%a, %b) : (!row, !row) -> ()
  }
  %source = call @first(%a) : (!row) -> i32
  memref.store %source, %other[%c0] : !row
  gpu.host_register %marker : memref<*xi32>

  // A read of the result does, once.
  // CHECK-NEXT: hipStreamSynchronize(stream1)
  // CHECK-NEXT: hipHostUnregister
  %result = call @first(%b) : (!row) -> i32
  %again = call @first(%b) : (!row) -> i32
  gpu.host_unregister %marker : memref<*xi32>

  // So does a write to the source.
  // CHECK-NEXT: Launch{{.*}}stream1
  // CHECK-NEXT: hipStreamSynchronize
  // CHECK-NEXT: hipMemcpyAsync
  call @copy(%a, %b) : (!row, !row) -> ()
  memref.store %result, %a[%c0] : !row

  // A function waits for the work on its own stack.
  // CHECK-NEXT: hipStreamSynchronize
  call @from_stack(%b) : (!row) -> ()

  // Unknown code sees finished work, and may choose another device.
  // CHECK-NEXT: Launch
  // CHECK-NEXT: hipStreamSynchronize
  // CHECK-NEXT: hipStreamDestroy(stream1)
  call @copy(%a, %b) : (!row, !row) -> ()
  %time = call @rtclock() : () -> f64

  // An allocation, a copy and a launch follow each other. A print waits.
  // CHECK-NEXT: hipStreamCreate
  // CHECK-NEXT: hipMemcpyAsync{{.*}}stream2
  // CHECK-NEXT: Launch{{.*}}stream2
  // CHECK-NEXT: hipStreamSynchronize
  // CHECK-NEXT: {{^}}7
  %device = gpu.alloc() : !row
  gpu.memcpy %device, %a : !row, !row
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %device[%tx] : !row
    memref.store %x, %b[%tx] : !row
    gpu.terminator
  }
  vector.print %c7 : index

  // A buffer is freed after its work, and the stream ends with the program.
  // CHECK-NEXT: Launch
  // CHECK-NEXT: hipFree(managed3)
  // CHECK-NEXT: hipStreamSynchronize
  // CHECK-NEXT: hipFree(managed1)
  // CHECK-NEXT: hipStreamDestroy(stream2)
  call @copy(%a, %b) : (!row, !row) -> ()
  gpu.dealloc %other : !row
  gpu.dealloc %a : !row
  return
}
