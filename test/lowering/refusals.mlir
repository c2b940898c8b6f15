// An error is at the operation, and has its types, the chip and the reason.
// RUN: %hsaco-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect \
// RUN:   --gpu-lower-to-hsaco=chip=gfx1100 -o /dev/null

gpu.module @mlirs_reason {
  gpu.func @k(%x: f32, %sum: vector<4xf32>, %out: memref<vector<4xf32>>) kernel {
    // expected-error @below {{cannot compile 'amdgpu.mfma' of f32, vector<4xf32> for gfx1100: MFMA only supported on gfx908+}}
    %new = amdgpu.mfma 16x16x4 %x * %x + %sum blgp = none : f32, f32, vector<4xf32>
    memref.store %new, %out[] : memref<vector<4xf32>>
    gpu.return
  }
}

// One module's failure does not hide the next one's.
gpu.module @no_fp8 {
  gpu.func @k(%x: vector<4xf8E4M3FN>) kernel {
    // expected-error @below {{for gfx1100: the chip has no instructions for f8E4M3FN. Convert with arith.extf}}
    %y = amdgpu.ext_packed_fp8 %x[0] : vector<4xf8E4M3FN> to f32
    gpu.return
  }
}

// -----

gpu.module @wide_cluster {
  gpu.func @k(%x: f32) kernel {
    // expected-error @below {{'gpu.subgroup_reduce' of f32 for gfx1100: it spans 64 lanes, but a wave has 32}}
    %y = gpu.subgroup_reduce add %x cluster(size = 32, stride = 2) : (f32) -> f32
    // expected-error @below {{'gpu.rotate' of f32, i1 for gfx1100: it spans 128 lanes}}
    %z, %valid = gpu.rotate %x, 1, 128 : f32
    gpu.return
  }
}

// -----

gpu.module @divergent {
  gpu.func @k(%x: f32, %limits: memref<?xindex>, %n: index) kernel {
    %me = gpu.thread_id x
    %group = gpu.block_id x
    scf.for %i = %group to %n step %n {
      %limit = memref.load %limits[%i] : memref<?xindex>
      %all_agree = arith.cmpi ult, %i, %limit : index
      scf.if %all_agree {
        %fine = gpu.all_reduce add %x {} : (f32) -> f32
      }
      %some_agree = arith.cmpi ult, %me, %limit : index
      scf.if %some_agree {
        // expected-error @below {{perhaps not all work-items of the group reach it}}
        %partial = gpu.all_reduce add %x {} : (f32) -> f32
      }
    }
    gpu.return
  }
}

// -----

gpu.module @heap {
  gpu.func @k(%n: index) kernel {
    // expected-error @below {{'memref.alloc' of index, memref<?xf32> for gfx1100: it needs malloc}}
    %a = memref.alloc(%n) : memref<?xf32>
    // expected-error @below {{LDS needs a static shape and no layout}}
    %b = memref.alloc(%n) : memref<?xf32, 3>
    gpu.return
  }
}

// -----

gpu.module @types {
  // expected-error @below {{the layout of memref<8xf32, affine_map<(d0) -> (d0 mod 3)>> has no strides}}
  gpu.func @k(%a: memref<8xf32, affine_map<(i) -> (i mod 3)>>, %x: f32) kernel {
    // expected-error @below {{vector<[4]xf32> is scalable}}
    %v = vector.broadcast %x : f32 to vector<[4]xf32>
    // expected-error @below {{LLVM has no tf32}}
    %t = arith.truncf %x : f32 to tf32
    gpu.return
  }
}

// -----

gpu.module @tensors {
  gpu.func @k(%x: f32, %i: index, %out: memref<f32>) kernel {
    // expected-error @below {{'tensor.from_elements' of f32, tensor<2xf32> for gfx1100: tensors have no place in memory}}
    %t = tensor.from_elements %x, %x : tensor<2xf32>
    %y = tensor.extract %t[%i] : tensor<2xf32>
    memref.store %y, %out[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @clusters {
  gpu.func @k(%out: memref<index>) kernel {
    // expected-error @below {{'gpu.cluster_id' of index for gfx1100: clusters are not supported}}
    %id = gpu.cluster_id x
    memref.store %id, %out[] : memref<index>
    gpu.return
  }
}

// -----

gpu.module @matrices {
  gpu.func @k(%data: memref<16x16xf16>, %i: index) kernel {
    // expected-error @below {{Use amdgpu.mfma or amdgpu.wmma}}
    %m = gpu.subgroup_mma_load_matrix %data[%i, %i] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %m, %data[%i, %i] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
    gpu.return
  }
}

// -----

gpu.module @unknown {
  gpu.func @k() kernel {
    // expected-error @below {{cannot compile 'my.op' for gfx1100: MLIR has no lowering}}
    "my.op"() : () -> ()
    gpu.return
  }
}

// -----

func.func @host() {
  // expected-error @below {{cannot compile 'my.op' for the host: MLIR has no lowering}}
  "my.op"() : () -> ()
  return
}

// -----

gpu.module @reduction_behind_a_branch {
  func.func private @sum(%x: f32) -> f32 {
    // expected-error @below {{perhaps not all work-items of the group reach it}}
    %sum = gpu.all_reduce add %x {} : (f32) -> f32
    return %sum : f32
  }
  func.func private @outer(%x: f32) -> f32 {
    %sum = func.call @sum(%x) : (f32) -> f32
    return %sum : f32
  }
  gpu.func @k(%x: f32, %count: index) kernel {
    %me = gpu.thread_id x
    %is_inside = arith.cmpi ult, %me, %count : index
    scf.if %is_inside {
      %sum = func.call @outer(%x) : (f32) -> f32
    }
    gpu.return
  }
}

gpu.module @tiles_of_two_rounds {
  gpu.func @k(%count: index) kernel {
    %first = memref.alloc() : memref<4xf32, 3>
    %last = scf.for %i = %count to %count step %count iter_args(%before = %first) -> memref<4xf32, 3> {
      // expected-error @below {{it can run again while its buffer is in use. Allocate each buffer once}}
      %tile = memref.alloc() : memref<4xf32, 3>
      memref.copy %before, %tile : memref<4xf32, 3> to memref<4xf32, 3>
      scf.yield %tile : memref<4xf32, 3>
    }
    %me = gpu.thread_id x
    scf.for %i = %me to %count step %count {
      // expected-error @below {{some work-items may run it again while others use its buffer}}
      %tile = memref.alloc() : memref<4xf32, 3>
      memref.copy %last, %tile : memref<4xf32, 3> to memref<4xf32, 3>
    }
    gpu.return
  }
}

gpu.module @tile_that_a_callee_keeps {
  func.func private @keep(%tile: memref<4xf32, 3>, %shelf: memref<memref<4xf32, 3>>) {
    memref.store %tile, %shelf[] : memref<memref<4xf32, 3>>
    return
  }
  gpu.func @k(%count: index, %shelf: memref<memref<4xf32, 3>>) kernel {
    scf.for %i = %count to %count step %count {
      // expected-error @below {{it can run again while its buffer is in use}}
      %tile = memref.alloc() : memref<4xf32, 3>
      func.call @keep(%tile, %shelf) : (memref<4xf32, 3>, memref<memref<4xf32, 3>>) -> ()
    }
    gpu.return
  }
}

gpu.module @attribution {
  // expected-error @below {{its private attribution memref<4xf32> is not in private memory}}
  gpu.func @k() private(%own: memref<4xf32>) kernel {
    gpu.return
  }
}

gpu.module @large_buffers {
  gpu.func @k(%large: memref<2147483648xf16>, %fits: memref<2147483647xf16>, %at: i32, %valid: i64) kernel {
    %a = amdgpu.raw_buffer_load %fits[%at] : memref<2147483647xf16>, i32 -> f16
    %b = amdgpu.fat_raw_buffer_cast %large validBytes(%valid)
        : memref<2147483648xf16> to memref<2147483648xf16, #amdgpu.address_space<fat_raw_buffer>>
    // expected-error @below {{has 4294967296 bytes, and a buffer descriptor covers at most 4294967295}}
    %c = amdgpu.raw_buffer_load %large[%at] : memref<2147483648xf16>, i32 -> f16
    gpu.return
  }
}
