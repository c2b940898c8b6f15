// These look like mistakes and are none, so they get no word.
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco="chip=gfx942 on-spill=ignore" --verify-diagnostics -o /dev/null

!row = memref<4xindex>
func.func private @pin(!row)

func.func @guarded(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %c256 = arith.constant 256 : index
  %c512 = arith.constant 512 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c9, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %fits = arith.cmpi slt, %id, %c256 : index
    scf.if %fits {
      memref.store %v, %x[%id] : memref<256xf32>
    }
    gpu.terminator
  }
  return
}

func.func @guarded_by_an_argument(%x: memref<256xf32>, %v: f32, %n: index) {
  %c1 = arith.constant 1 : index
  %c512 = arith.constant 512 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    %fits = arith.cmpi ult, %tx, %n : index
    scf.if %fits {
      memref.store %v, %x[%tx] : memref<256xf32>
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @wrapped(%x: memref<256xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %c512 = arith.constant 512 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    %byte = arith.index_cast %tx : index to i8
    %back = arith.index_castui %byte : i8 to index
    memref.store %v, %x[%back] : memref<256xf32>
    %left = arith.subi %tx, %c1 : index
    %round = arith.remui %left, %c256 : index
    memref.store %v, %x[%round] : memref<256xf32>
    %fits = arith.cmpi ult, %left, %c256 : index
    %safe = arith.select %fits, %left, %c0 : index
    memref.store %v, %x[%safe] : memref<256xf32>
    gpu.terminator
  }
  return
}

func.func @no_groups(%x: memref<256xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %c512 = arith.constant 512 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c0, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    memref.store %v, %x[%c256] : memref<256xf32>
    gpu.terminator
  }
  return
}

func.func @strided_loop(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %c512 = arith.constant 512 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    scf.for %i = %tx to %c256 step %c512 {
      memref.store %v, %x[%i] : memref<256xf32>
    }
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func @whole_groups() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c512 = arith.constant 512 : index
  %c1024 = arith.constant 1024 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %fits = arith.cmpi ult, %id, %c1024 : index
    scf.if %fits {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @a_barrier_for_each_role() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c512 = arith.constant 512 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    %loads = arith.cmpi ult, %tx, %c64 : index
    scf.if %loads {
      gpu.barrier
    } else {
      gpu.barrier
    }
    gpu.terminator
  }
  return
}

func.func @maybe_launched(%x: memref<256xf32>, %v: f32, %is_large: i1) {
  %c1 = arith.constant 1 : index
  %c512 = arith.constant 512 : index
  scf.if %is_large {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
      memref.store %v, %x[%tx] : memref<256xf32>
      gpu.terminator
    }
  }
  return
}

func.func private @fill(%x: !row) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %tx, %x[%tx] : !row
    gpu.terminator
  }
  return
}

func.func @registered() {
  %x = memref.alloc() : !row
  %any = memref.cast %x : !row to memref<*xindex>
  gpu.host_register %any : memref<*xindex>
  call @fill(%x) : (!row) -> ()
  %y = memref.alloc() : !row
  call @pin(%y) : (!row) -> ()
  call @fill(%y) : (!row) -> ()
  return
}

func.func @freed_on_one_way(%is_done: i1) {
  %c0 = arith.constant 0 : index
  %x = gpu.alloc() : !row
  scf.if %is_done {
    gpu.dealloc %x : !row
  } else {
    func.call @fill(%x) : (!row) -> ()
  }
  %size = memref.dim %x, %c0 : !row
  return
}

func.func @new_each_turn() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %turn = %c0 to %c4 step %c1 {
    %x = gpu.alloc() : !row
    func.call @fill(%x) : (!row) -> ()
    gpu.dealloc %x : !row
  }
  return
}

// A launch whose size is not known may have no work-items at all.
func.func @nothing_to_do(%limit: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %none = gpu.alloc(%c0) : memref<?xi32>
  %single = gpu.alloc() : memref<1xi32>
  %groups = arith.minui %c0, %limit : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %groups, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %next = arith.addi %bx, %c1 : index
    memref.store %one, %none[%c0] : memref<?xi32>
    memref.store %one, %single[%next] : memref<1xi32>
    gpu.terminator
  }
  return
}

func.func private @exit(i32)

func.func @hardware_drops_the_rest() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %one = arith.constant 1 : i32
  %x = gpu.alloc() : memref<8xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %fat = amdgpu.fat_raw_buffer_cast %x : memref<8xi32> to memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>
    memref.store %one, %fat[%tx] : memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>
    gpu.terminator
  }
  return
}

func.func private @optional(%x: !row, %unread: !row, %items: index, %reads: i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %status = arith.constant 1 : i32
  %is_too_many = arith.cmpi ugt, %items, %c4 : index
  scf.if %is_too_many {
    func.call @exit(%status) : (i32) -> ()
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %items, %sy = %c1, %sz = %c1) {
    memref.store %tx, %x[%tx] : !row
    scf.if %reads {
      memref.store %tx, %unread[%tx] : !row
    }
    gpu.terminator
  }
  return
}

func.func @never_reached() {
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %no = arith.constant false
  %x = gpu.alloc() : !row
  %host = memref.alloc() : !row
  call @optional(%x, %host, %c4, %no) : (!row, !row, index, i1) -> ()
  call @optional(%x, %host, %c9, %no) : (!row, !row, index, i1) -> ()
  return
}
