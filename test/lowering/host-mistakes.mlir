// Host code that cannot work is refused, at its operation.
// RUN: %hsaco-opt %s --split-input-file --verify-diagnostics --gpu-lower-to-hsaco=chip=gfx942 -o /dev/null
// RUN: sed '/^.. -----/,$d' %s | not mlir-hsaco - --chip gfx942 -q -o %t/ 2>&1 | grep -c 'gets a copy' | grep -x 1

memref.global "private" @shared : memref<f32> = dense<0.0>
memref.global "private" @kernels_own : memref<f32> = dense<0.0>
memref.global "private" constant @table : memref<f32> = dense<1.0>

func.func @variables(%one: index) -> (memref<f32>, memref<f32>) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    %table = memref.get_global @table : memref<f32>
    %own = memref.get_global @kernels_own : memref<f32>
    // expected-error @below {{shares the mutable global 'shared' with the host or another launch}}
    %shared = memref.get_global @shared : memref<f32>
    memref.copy %table, %own : memref<f32> to memref<f32>
    memref.copy %own, %shared : memref<f32> to memref<f32>
    gpu.terminator
  }
  %shared = memref.get_global @shared : memref<f32>
  %table = memref.get_global @table : memref<f32>
  return %shared, %table : memref<f32>, memref<f32>
}

// -----

// No copy can differ: nothing writes the one, and only the launch runs @count.
memref.global "private" @unwritten : memref<f32> = dense<2.0>
memref.global "private" @counter : memref<f32> = dense<0.0>

func.func private @count(%x: f32) {
  %counter = memref.get_global @counter : memref<f32>
  memref.store %x, %counter[] : memref<f32>
  return
}

func.func @harmless(%one: index) -> f32 {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    %cell = memref.get_global @unwritten : memref<f32>
    %copy = memref.alloca() : memref<f32>
    memref.copy %cell, %copy : memref<f32> to memref<f32>
    %x = memref.load %copy[] : memref<f32>
    func.call @count(%x) : (f32) -> ()
    gpu.terminator
  }
  %cell = memref.get_global @unwritten : memref<f32>
  %x = memref.load %cell[] : memref<f32>
  return %x : f32
}

// -----

module attributes {llvm.data_layout = "e-i64:32"} {
  func.func @wide_field(%one: index, %pair: !llvm.struct<(i8, i64)>, %out: !llvm.ptr) {
    // expected-error @below {{the host and the kernel put its fields at different offsets}}
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
               threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
      llvm.store %pair, %out : !llvm.struct<(i8, i64)>, !llvm.ptr
      gpu.terminator
    }
    return
  }
}

// -----

func.func @tile_from_the_host(%one: index, %x: f32) {
  %tile = memref.alloc() : memref<f32, 3>
  // expected-error @below {{the host has no workgroup or private memory. Make the buffer inside}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    memref.store %x, %tile[] : memref<f32, 3>
    gpu.terminator
  }
  return
}

// -----

// expected-error @below {{the host has no memory spaces}}
func.func @named_space(%data: memref<4xf32, #gpu.address_space<global>>) {
  return
}

// -----

func.func @long_vector(%x: f32) {
  // expected-error @below {{vector<70000xf32> is over the limit of 65536 elements}}
  %many = vector.broadcast %x : f32 to vector<70000xf32>
  return
}

// -----

func.func @unranked(%one: index, %any: memref<*xf32>, %out: memref<index>) {
  // expected-error @below {{the shape of an unranked memref stays on the host's stack}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    %rank = memref.rank %any : memref<*xf32>
    memref.store %rank, %out[] : memref<index>
    gpu.terminator
  }
  return
}

// -----

func.func @buffers(%whole: memref<4xf32>, %part: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{the runtime works on whole buffers}}
  gpu.memcpy %whole, %part : memref<4xf32>, memref<4xf32, strided<[2]>>
  // expected-error @below {{Leave the space out of memref<4xf32, 1>}}
  %numbered = gpu.alloc() : memref<4xf32, 1>
  // expected-error @below {{the host has no memory spaces}}
  %named = gpu.alloc() : memref<4xf32, #gpu.address_space<global>>
  return
}

// -----

func.func @public_helper() -> index {
  // expected-error @below {{If only kernels call this function, make that private}}
  %id = gpu.thread_id x
  return %id : index
}
