// A launch that its kernel cannot serve is an error. Sizes count if they fold to constants.
// RUN: %hsaco-opt %s --verify-diagnostics --gpu-lower-to-hsaco=chip=gfx942 -o /dev/null

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @exact() kernel
        attributes {known_block_size = array<i32: 8, 2, 1>, known_grid_size = array<i32: 2, 1, 1>} {
      gpu.return
    }
    gpu.func @tiled(%at: index, %out: memref<f32>)
        workgroup(%tile: memref<256xf32, #gpu.address_space<workgroup>>) kernel {
      %me = gpu.thread_id x
      %own = memref.load %out[] : memref<f32>
      // expected-warning @below {{index 256 is out of bounds}}
      memref.store %own, %tile[%me] : memref<256xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %other = memref.load %tile[%at] : memref<256xf32, #gpu.address_space<workgroup>>
      memref.store %other, %out[] : memref<f32>
      gpu.return
    }
  }

  func.func @launches(%any: index, %rows: memref<8x?xf32>, %out: memref<f32>) {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = index.add %1, %1
    %8 = memref.dim %rows, %0 : memref<8x?xf32>
    gpu.launch_func @kernels::@exact blocks in (%2, %any, %1) threads in (%8, %2, %any)
    // expected-error @below {{a size of 2 in x, but the known_block_size of kernel 'exact' says 8}}
    gpu.launch_func @kernels::@exact blocks in (%2, %1, %1) threads in (%2, %8, %1)
    // expected-error @below {{a size of 8 in z, but the known_grid_size of kernel 'exact' says 1}}
    gpu.launch_func @kernels::@exact blocks in (%2, %1, %8) threads in (%8, %2, %1)

    %many = affine.apply affine_map<(rows) -> (rows * 128 + 1)>(%8)
    // expected-error @below {{work-groups of 1025 work-items, but the limit of kernel 'tiled' is 1024}}
    // expected-note @below {{launched here}}
    gpu.launch_func @kernels::@tiled blocks in (%1, %1, %1) threads in (%many, %1, %1) args(%0 : index, %out : memref<f32>)

    %rest = arith.constant 64512 : i32
    %byte = arith.constant 1 : i32
    %more = arith.addi %rest, %byte : i32
    gpu.launch_func @kernels::@tiled blocks in (%1, %1, %1) threads in (%1, %1, %1)
        dynamic_shared_memory_size %rest args(%0 : index, %out : memref<f32>)
    // expected-error @below {{adds 64513 bytes of dynamic LDS to the 1024 of kernel 'tiled', but gfx942 has 65536}}
    gpu.launch_func @kernels::@tiled blocks in (%1, %1, %1) threads in (%1, %1, %1)
        dynamic_shared_memory_size %more args(%0 : index, %out : memref<f32>)
    return
  }
}
