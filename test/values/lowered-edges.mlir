// Values at the edges of operations that MLIR's own lowering gets wrong.
// RUN: %compare-values %s %t --pipelines=O0,O2 --bare-pointers

// BUFFER: counting = 0, 1, 2, 3, 4, 5, 6, 7
// BUFFER: sums = 0, 0, 0, 0
gpu.module @kernels {
  // LAUNCH: round_up(out, i64:-0x8000000000000000) items=1
  // EXPECT: out = i64:-3074457345618258602, i64:-3074457345618258602
  // LAUNCH: round_up(out, i64:7) items=1
  // EXPECT: out = i64:3, i64:3
  gpu.func @round_up(%to: memref<2xindex>, %x: index) kernel {
    %3 = arith.constant 3 : index
    %a = affine.apply affine_map<(x) -> (x ceildiv 3)>(%x)
    %b = index.ceildivs %x, %3
    affine.store %a, %to[0] : memref<2xindex>
    affine.store %b, %to[1] : memref<2xindex>
    gpu.return
  }

  // The low 32 bits of these bounds are 2 and 4.
  // LAUNCH: far_bounds(counting, out, i64:-0xFFFFFFFE, i64:0x100000004) items=1
  // EXPECT: out = 0, 0, 0, 0, -1, -1, -1, -1
  gpu.func @far_bounds(%row: memref<8xi32>, %to: memref<8xi32>, %bound: index, %start: index) kernel {
    %0 = arith.constant 0 : index
    %4 = arith.constant 4 : index
    %mask = vector.create_mask %bound : vector<4xi1>
    %flags = arith.extui %mask : vector<4xi1> to vector<4xi32>
    vector.store %flags, %to[%0] : memref<8xi32>, vector<4xi32>
    %padding = arith.constant -1 : i32
    %read = vector.transfer_read %row[%start], %padding : memref<8xi32>, vector<4xi32>
    vector.store %read, %to[%4] : memref<8xi32>, vector<4xi32>
    gpu.return
  }

  // LAUNCH: masked_pairs(counting, i64:1) items=1
  // EXPECT: counting = 0, 1, 0, 1, 9, 9, 6, 7
  gpu.func @masked_pairs(%pairs: memref<4xvector<2xi32>>, %count: index) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %padding = arith.constant dense<9> : vector<2xi32>
    %one = vector.create_mask %count : vector<3xi1>
    %two = vector.constant_mask [2] : vector<3xi1>
    %read = vector.mask %one {
      vector.transfer_read %pairs[%0], %padding : memref<4xvector<2xi32>>, vector<3x2xi32>
    } : vector<3xi1> -> vector<3x2xi32>
    vector.mask %two {
      vector.transfer_write %read, %pairs[%1] : vector<3x2xi32>, memref<4xvector<2xi32>>
    } : vector<3xi1>
    gpu.return
  }

  // Each branch's lanes add up by themselves, though both call the same function.
  // LAUNCH: twins(sums) items=4 wave=64
  // EXPECT: sums = 10, 21, 21, 21
  func.func private @add_up(%x: i32) -> i32 {
    %sum = gpu.subgroup_reduce add %x : (i32) -> i32
    return %sum : i32
  }
  func.func private @relay(%x: i32) -> i32 {
    %sum = func.call @add_up(%x) : (i32) -> i32
    return %sum : i32
  }
  gpu.func @twins(%to: memref<4xi32>) kernel {
    %0 = arith.constant 0 : index
    %10 = arith.constant 10 : i32
    %7 = arith.constant 7 : i32
    %me = gpu.thread_id x
    %is_first = arith.cmpi eq, %me, %0 : index
    %sum = scf.if %is_first -> i32 {
      %sum = func.call @relay(%10) : (i32) -> i32
      scf.yield %sum : i32
    } else {
      %sum = func.call @relay(%7) : (i32) -> i32
      scf.yield %sum : i32
    }
    memref.store %sum, %to[%me] : memref<4xi32>
    gpu.return
  }

  // LAUNCH: llvm_math(out, f32:-2.5) items=1
  // EXPECT: out = f32:-3, f32:-2
  gpu.func @llvm_math(%to: memref<2xf32>, %x: f32) kernel {
    %floor = llvm.intr.floor(%x) : (f32) -> f32
    %ceil = llvm.intr.ceil(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
    affine.store %floor, %to[0] : memref<2xf32>
    affine.store %ceil, %to[1] : memref<2xf32>
    gpu.return
  }
}
