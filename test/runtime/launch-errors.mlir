// A launch that HIP would truncate, misread or refuse ends the program before HIP sees it.
// RUN: %build-hip
// RUN: %lower %s | %compile=chip=gfx942 -o %t
// DEFINE: %{case} =
// DEFINE: %{fails} = not %on-stand-in %t -e %{case} 2>&1 \
// DEFINE:   | FileCheck %s --check-prefix=%{case} --implicit-check-not=hipModuleLaunchKernel

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @small() kernel attributes {known_block_size = array<i32: 1, 64, 1>} {
      gpu.return
    }
    llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<1024 x i8>
    llvm.func @tiled() attributes {gpu.kernel, rocdl.kernel} {
      %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
      %contents = llvm.load volatile %tile : !llvm.ptr<3> -> i8
      llvm.return
    }
    // What a memref argument becomes with bare pointers. The host below passes five values.
    llvm.func @bare(%buffer: !llvm.ptr) attributes {gpu.kernel, rocdl.kernel} {
      llvm.return
    }
  }

  func.func @launch(%blocks: index, %threads: index, %shared: i32) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@small blocks in (%c1, %blocks, %c1) threads in (%c1, %threads, %c1)
        dynamic_shared_memory_size %shared
    return
  }

  // REDEFINE: %{case} = wide_grid
  // RUN: %{fails}
  // wide_grid: error: cannot launch "small":
  // wide_grid-SAME: in y, the grid size is 4294967297 and the block size is 64. HIP allows
  func.func @wide_grid() {
    %blocks = arith.constant 4294967297 : index
    %threads = arith.constant 64 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = wide_product
  // RUN: %{fails}
  // wide_product: error: cannot launch "small":
  // wide_product-SAME: in y, the grid size is 67108864 and the block size is 64. HIP allows
  func.func @wide_product() {
    %blocks = arith.constant 67108864 : index
    %threads = arith.constant 64 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = wide_block
  // RUN: %{fails}
  // wide_block: error: cannot launch "small":
  // wide_block-SAME: in y, the grid size is 1 and the block size is 4294967360. HIP allows
  func.func @wide_block() {
    %blocks = arith.constant 1 : index
    %threads = arith.constant 4294967360 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = negative_grid
  // RUN: %{fails}
  // negative_grid: error: cannot launch "small":
  // negative_grid-SAME: in y, the grid size is -1 and the block size is 64. Use 0 or more blocks
  func.func @negative_grid() {
    %blocks = arith.constant -1 : index
    %threads = arith.constant 64 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = empty_block
  // RUN: %{fails}
  // empty_block: error: cannot launch "small":
  // empty_block-SAME: in y, the grid size is 1 and the block size is 0. Use 0 or more blocks
  func.func @empty_block() {
    %blocks = arith.constant 1 : index
    %threads = arith.constant 0 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = large_block
  // RUN: %{fails}
  // large_block: error: cannot launch "small":
  // large_block-SAME: a block has 65 threads, and it was compiled for at most 64. Use smaller
  func.func @large_block() {
    %blocks = arith.constant 1 : index
    %threads = arith.constant 65 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = other_block
  // RUN: %{fails}
  // other_block: error: cannot launch "small":
  // other_block-SAME: the block size is 1x32x1, and it was compiled for exactly 1x64x1. Use that
  func.func @other_block() {
    %blocks = arith.constant 1 : index
    %threads = arith.constant 32 : index
    %shared = arith.constant 0 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = large_shared
  // RUN: %{fails}
  // large_shared: hipModuleLaunchKernel(module1, tiled, 1x1x1, 1x1x1, 64512,
  // large_shared: error: cannot launch "tiled": it has 1024 bytes of fixed shared memory and asks
  // large_shared-SAME: for 64513 more, and the device allows 65536 in all. Ask for less
  func.func @large_shared() {
    %c1 = arith.constant 1 : index
    %most = arith.constant 64512 : i32
    %too_much = call @too_much() : () -> i32
    gpu.launch_func @kernels::@tiled blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        dynamic_shared_memory_size %most
    gpu.launch_func @kernels::@tiled blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        dynamic_shared_memory_size %too_much
    return
  }

  // The compiler would refuse a constant.
  func.func @too_much() -> i32 {
    %bytes = arith.constant 64513 : i32
    return %bytes : i32
  }

  // REDEFINE: %{case} = negative_shared
  // RUN: %{fails}
  // negative_shared: error: cannot launch "small":
  // negative_shared-SAME: it asks for -4 bytes of dynamic shared memory. Ask for 0 or more.
  func.func @negative_shared() {
    %blocks = arith.constant 1 : index
    %threads = arith.constant 64 : index
    %shared = arith.constant -4 : i32
    call @launch(%blocks, %threads, %shared) : (index, index, i32) -> ()
    return
  }

  // REDEFINE: %{case} = arguments
  // RUN: %{fails}
  // arguments: error: cannot launch "bare": its argument count is 1, and the launch passes 5.
  func.func @arguments() {
    %c1 = arith.constant 1 : index
    %buffer = memref.alloca() : memref<4xf32>
    gpu.launch_func @kernels::@bare blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%buffer : memref<4xf32>)
    return
  }

  // REDEFINE: %{case} = clusters
  // RUN: %{fails}
  // clusters: error: this runtime cannot launch clusters of blocks. Remove the cluster sizes
  func.func @clusters() {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    gpu.launch_func @kernels::@small clusters in (%c1, %c1, %c1)
        blocks in (%c1, %c1, %c1) threads in (%c1, %c64, %c1)
    return
  }
}
