// Host code that cannot work is refused or warned of, at its operation.
// RUN: %hsaco-opt %s --split-input-file --verify-diagnostics --gpu-lower-to-hsaco=chip=gfx942 -o /dev/null
// RUN: sed '/^.. -----/,$d' %s | mlir-hsaco - --chip gfx942 -q -o %t/ 2>&1 | grep -c 'gets a copy' | grep -x 1

// expected-warning @below {{each gpu.launch gets a copy of 'shared'}}
memref.global "private" @shared : memref<f32> = dense<0.0>
memref.global "private" @kernels_own : memref<f32> = dense<0.0>
memref.global "private" constant @table : memref<f32> = dense<1.0>

func.func @variables(%one: index) -> (memref<f32>, memref<f32>) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    %table = memref.get_global @table : memref<f32>
    %own = memref.get_global @kernels_own : memref<f32>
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

func.func @unranked(%one: index, %any: memref<*xf32>, %out: memref<index>) {
  // expected-warning @below {{reads the shape of memref<*xf32> from the host's stack}}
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
