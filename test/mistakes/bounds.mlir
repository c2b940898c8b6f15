// An index that is out of bounds for some work-item gets a warning.
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco="chip=gfx942 on-spill=ignore" --verify-diagnostics -o /dev/null
// RUN: mlir-hsaco %s --chip gfx942 -q -o %t/ 2>&1 | FileCheck %s
// CHECK: bounds.mlir:{{[0-9]+}}:5: warning: index 256 is out of bounds
// CHECK: bounds.mlir:{{[0-9]+}}:3: note: launched here

func.func @constant(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  %c512 = arith.constant 512 : index
  // expected-note @below {{launched here, with 1x1x1 groups of 512x1x1 work-items}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    // expected-warning @below {{index 256 is out of bounds: dimension 0 of memref<256xf32> has size 256}}
    memref.store %v, %x[%c256] : memref<256xf32>
    gpu.terminator
  }
  return
}

func.func @loose_guard(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  %c100000 = arith.constant 100000 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c100000, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %fits = arith.cmpi ule, %id, %c256 : index
    scf.if %fits {
      // expected-warning @below {{Work-item (0, 0, 0) of group (4, 0, 0) gets there}}
      memref.store %v, %x[%id] : memref<256xf32>
    }
    gpu.terminator
  }
  return
}

func.func @before_the_start(%x: memref<256xf32>, %v: f32, %n: index) {
  %c1 = arith.constant 1 : index
  // expected-note @below {{?x1x1 groups}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    %left = arith.subi %tx, %c1 : index
    // expected-warning @below {{index -1 is}}
    memref.store %v, %x[%left] : memref<256xf32>
    gpu.terminator
  }
  return
}

func.func @last_turn(%x: memref<256xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c512 = arith.constant 512 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) {
    affine.for %i = 0 to 5 {
      // expected-warning @below {{index 256 is}}
      affine.store %v, %x[%i * 64 + symbol(%c0)] : memref<256xf32>
    }
    gpu.terminator
  }
  return
}

func.func @in_lds(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c512 = arith.constant 512 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c512, %sy = %c1, %sz = %c1) workgroup(%tile : memref<64xf32, #gpu.address_space<workgroup>>) {
    // expected-warning @below {{index 64 is}}
    memref.store %v, %tile[%tx] : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  return
}

func.func @vector_end(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c254 = arith.constant 254 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c254, %sy = %c1, %sz = %c1) {
    %four = vector.broadcast %v : f32 to vector<4xf32>
    // expected-warning @below {{index 256 is}}
    vector.store %four, %x[%tx] : memref<256xf32>, vector<4xf32>
    gpu.terminator
  }
  return
}

func.func @tile_beyond(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c100 = arith.constant 100 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c3, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c100, %sy = %c1, %sz = %c1) {
    %start = arith.muli %bx, %c100 : index
    %tile = memref.subview %x[%start] [100] [1] : memref<256xf32> to memref<100xf32, strided<[1], offset: ?>>
    // expected-warning @below {{Work-item (56, 0, 0) of group (2, 0, 0)}}
    memref.store %v, %tile[%tx] : memref<100xf32, strided<[1], offset: ?>>
    gpu.terminator
  }
  return
}

// The size comes through a call, and the access is in a helper. Only the second call is wrong.
func.func private @put(%row: memref<?xi32>, %at: index) {
  %one = arith.constant 1 : i32
  // expected-warning @below {{index 20 is out of bounds: dimension 0 of memref<?xi32> has size 20}}
  %old = memref.atomic_rmw addi %one, %row[%at] : (i32, memref<?xi32>) -> i32
  return
}
func.func private @count(%size: index) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %row = gpu.alloc(%size) : memref<?xi32>
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    func.call @put(%row, %tx) : (memref<?xi32>, index) -> ()
    gpu.terminator
  }
  return
}
func.func @through_calls() {
  %c20 = arith.constant 20 : index
  %c32 = arith.constant 32 : index
  call @count(%c32) : (index) -> ()
  call @count(%c20) : (index) -> ()
  return
}

func.func @on_the_host(%x: memref<256xf32>, %v: f32) {
  %c1 = arith.constant 1 : index
  %c257 = arith.constant 257 : index
  scf.for %i = %c1 to %c257 step %c1 {
    // expected-warning @below {{index 256 is}}
    memref.store %v, %x[%i] : memref<256xf32>
  }
  return
}

gpu.module @not_launched {
  gpu.func @kernel(%x: memref<256xf32>, %v: f32) kernel attributes {known_block_size = array<i32: 257, 1, 1>} {
    %c0 = arith.constant 0 : index
    %tx = gpu.thread_id x
    %is_first = arith.cmpi eq, %tx, %c0 : index
    cf.cond_br %is_first, ^done, ^store
  ^store:
    // expected-warning @below {{index 256 is}}
    memref.store %v, %x[%tx] : memref<256xf32>
    cf.br ^done
  ^done:
    gpu.return
  }
}

func.func @transfer(%x: memref<8xi32>, %row: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  // expected-note @below {{launched here}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    vector.transfer_write %row, %x[%tx] : vector<4xi32>, memref<8xi32>
    // expected-warning @below {{index 8 is out of bounds}}
    vector.transfer_write %row, %x[%tx] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
    gpu.terminator
  }
  return
}
