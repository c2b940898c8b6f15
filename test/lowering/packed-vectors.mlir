// A vector access that would disagree with the memref's own layout is refused.
// RUN: %hsaco-opt %s --split-input-file --verify-diagnostics --gpu-lower-to-hsaco=chip=gfx942 -o /dev/null

gpu.module @with_scalars {
  gpu.func @k(%x: i4, %out: memref<vector<8xi4>>) kernel {
    %0 = arith.constant 0 : index
    %own = memref.alloca() : memref<8xi4>
    memref.store %x, %own[%0] : memref<8xi4>
    // expected-error @below {{a vector packs i4 tightly, but a memref gives each element 8 bits}}
    %all = vector.load %own[%0] : memref<8xi4>, vector<8xi4>
    memref.store %all, %out[] : memref<vector<8xi4>>
    gpu.return
  }
}

// -----

gpu.module @the_hosts {
  gpu.func @k(%flags: memref<64xi1>, %x: vector<8xi1>, %i: index) kernel {
    // expected-error @below {{'affine.vector_store' of vector<8xi1>, memref<64xi1>, index for gfx942: a vector packs i1}}
    affine.vector_store %x, %flags[%i] : memref<64xi1>, vector<8xi1>
    gpu.return
  }
}

// -----

gpu.module @overlapping {
  gpu.func @k(%x: vector<2xi24>) workgroup(%own: memref<8xi24, 3>) kernel {
    %me = gpu.thread_id x
    // expected-error @below {{Use a memref of i32}}
    vector.transfer_write %x, %own[%me] {in_bounds = [true]} : vector<2xi24>, memref<8xi24, 3>
    gpu.return
  }
}

// -----

gpu.module @padded_rows {
  gpu.func @k(%matrix: memref<2x3xf32>) kernel {
    // expected-error @below {{rows of a vector are padded}}
    %whole = vector.type_cast %matrix : memref<2x3xf32> to memref<vector<2x3xf32>>
    gpu.return
  }
}

// -----

// Host code in MLIR gives each element a byte.
func.func @launched(%weights: memref<8xi4>, %x: vector<8xi4>, %1: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1) threads(%tx, %ty, %tz) in (%sx = %1, %sy = %1, %sz = %1) {
    %0 = arith.constant 0 : index
    // expected-error @below {{a vector packs i4}}
    vector.store %x, %weights[%0] : memref<8xi4>, vector<8xi4>
    gpu.terminator
  }
  return
}

// -----

// These reach one element at a time, whole vectors, or the start of what another host packs.
gpu.module @right {
  gpu.func @k(%weights: memref<8xi4>, %flags: memref<8x8xi1>, %vectors: memref<8xvector<8xi4>>, %x: vector<8xi4>, %i: index) kernel {
    %0 = arith.constant 0 : index
    vector.store %x, %weights[%0] : memref<8xi4>, vector<8xi4>
    %no = arith.constant false
    %column = vector.transfer_read %flags[%i, %i], %no {permutation_map = affine_map<(i, j) -> (i)>} : memref<8x8xi1>, vector<4xi1>
    %one = vector.extract_strided_slice %column {offsets = [1], sizes = [1], strides = [1]} : vector<4xi1> to vector<1xi1>
    vector.store %one, %flags[%i, %i] : memref<8x8xi1>, vector<1xi1>
    vector.store %x, %vectors[%i] : memref<8xvector<8xi4>>, vector<8xi4>
    gpu.return
  }
}
