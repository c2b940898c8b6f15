// Memory that cannot be reached from where it is used, or is freed, gets a warning.
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco="chip=gfx942 on-spill=ignore" --verify-diagnostics -o /dev/null

!row = memref<4xindex>
func.func private @printMemrefInd(memref<*xindex>)

func.func private @fill(%x: !row) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-warning @below {{host memory that is neither registered nor shared}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %tx, %x[%tx] : !row
    gpu.terminator
  }
  return
}

func.func @heap() {
  // expected-note @below {{comes from here}}
  %x = memref.alloc() : !row
  call @fill(%x) : (!row) -> ()
  return
}

func.func private @fill_late(%x: !row) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-warning @below {{used after gpu.dealloc}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %tx, %x[%tx] : !row
    gpu.terminator
  }
  return
}

func.func private @release(%x: !row) {
  // expected-note @below {{freed here}}
  gpu.dealloc %x : !row
  return
}

func.func @launch_after_free(%x: !row) {
  call @release(%x) : (!row) -> ()
  call @fill_late(%x) : (!row) -> ()
  return
}

func.func @view_after_free() {
  %c0 = arith.constant 0 : index
  %x = gpu.alloc host_shared () : !row
  %view = memref.cast %x : !row to memref<?xindex>
  // expected-note @below {{freed here}}
  gpu.dealloc %x : !row
  // expected-warning @below {{used after gpu.dealloc}}
  %first = memref.load %view[%c0] : memref<?xindex>
  return
}

func.func @freed_twice(%x: !row) {
  // expected-note @below {{freed here}}
  gpu.dealloc %x : !row
  // expected-warning @below {{used after gpu.dealloc}}
  gpu.dealloc %x : !row
  return
}

func.func private @make() -> !row {
  // expected-note @below {{allocated here}}
  %x = gpu.alloc() : !row
  return %x : !row
}

func.func @read_on_the_host() {
  %c0 = arith.constant 0 : index
  %x = call @make() : () -> !row
  // expected-warning @below {{which is device memory}}
  %first = memref.load %x[%c0] : !row
  return
}

func.func @printed() {
  // expected-note @below {{allocated here}}
  %x = gpu.alloc() : !row
  %any = memref.cast %x : !row to memref<*xindex>
  // expected-warning @below {{which is device memory}}
  call @printMemrefInd(%any) : (memref<*xindex>) -> ()
  return
}

func.func @freed_at_each_turn() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = gpu.alloc() : !row
  scf.for %turn = %c0 to %c3 step %c1 {
    // expected-warning @below {{used after gpu.dealloc}}
    // expected-note @below {{freed here}}
    gpu.dealloc %x : !row
  }
  return
}
