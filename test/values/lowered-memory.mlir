// Copies, atomic loops and allocations that the lowering writes itself.
// RUN: %compare-values %s %t --pipelines=O0,O2 --bare-pointers
// RUN: %compare-values %s %t --pipelines=O2 --bare-pointers --index-bitwidth=32 --chip=gfx1100

// BUFFER: counting = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
// BUFFER: ones = f32:1, f32:1, i8:3, i8:0x38, i16:0, f64:nan
gpu.module @kernels {
  // LAUNCH: copy_tile(counting, out) items=1
  // EXPECT: out = 5, 7, 9, 11
  gpu.func @copy_tile(%from: memref<4x4xi32>, %to: memref<2x2xi32>) kernel {
    %tile = memref.subview %from[1, 1] [2, 2] [1, 2] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 5>>
    memref.copy %tile, %to : memref<2x2xi32, strided<[4, 2], offset: 5>> to memref<2x2xi32>
    gpu.return
  }

  // LAUNCH: copy_turned(counting, out) items=1
  // EXPECT: out = 0, 3, 1, 4, 2, 5
  gpu.func @copy_turned(%from: memref<2x3xi32>, %to: memref<3x2xi32>) kernel {
    %turned = memref.transpose %from (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
    %any = memref.cast %turned : memref<3x2xi32, strided<[1, 3]>> to memref<*xi32>
    memref.copy %any, %to : memref<*xi32> to memref<3x2xi32>
    gpu.return
  }

  // Two elements of each four go to LDS, which another work-item reads.
  // LAUNCH: transfer(counting, out) items=4
  // EXPECT: out = 5, 6, 9, 10
  gpu.func @transfer(%from: memref<4x4xi32>, %to: memref<4xi32>) kernel {
    %me = gpu.thread_id x
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %4 = arith.constant 4 : index
    %tile = memref.alloc() : memref<4xi32, 3>
    %tag = memref.alloc() : memref<1xi32>
    %is_first = arith.cmpi eq, %me, %0 : index
    scf.if %is_first {
      memref.dma_start %from[%1, %1], %tile[%0], %4, %tag[%0], %4, %2 : memref<4x4xi32>, memref<4xi32, 3>, memref<1xi32>
      memref.dma_wait %tag[%0], %4 : memref<1xi32>
    }
    gpu.barrier
    %x = memref.load %tile[%me] : memref<4xi32, 3>
    memref.store %x, %to[%me] : memref<4xi32>
    memref.dealloc %tag : memref<1xi32>
    memref.dealloc %tile : memref<4xi32, 3>
    gpu.return
  }

  // The lanes run in lock step, so all but one fail each round. A NaN must not spin for ever.
  // LAUNCH: atomics(ones) items=4 wave=4
  // EXPECT: ones = f32:1, f32:16, i8:243, i8:0x58, i16:0, f64:5
  gpu.func @atomics(%bytes: memref<24xi8>) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %8 = arith.constant 8 : index
    %9 = arith.constant 9 : index
    %floats = memref.view %bytes[%0][] : memref<24xi8> to memref<2xf32>
    %two = arith.constant 2.0 : f32
    %a = memref.atomic_rmw mulf %two, %floats[%1] : (f32, memref<2xf32>) -> f32
    %three = arith.constant 3 : i8
    %b = memref.atomic_rmw muli %three, %bytes[%8] : (i8, memref<24xi8>) -> i8
    %small = memref.view %bytes[%0][] : memref<24xi8> to memref<24xf8E4M3>
    %double = arith.constant 2.0 : f8E4M3
    %c = memref.atomic_rmw mulf %double, %small[%9] : (f8E4M3, memref<24xf8E4M3>) -> f8E4M3
    %doubles = memref.view %bytes[%0][] : memref<24xi8> to memref<3xf64>
    %start = arith.constant 2.0 : f64
    %d = memref.generic_atomic_rmw %doubles[%2] : memref<3xf64> {
    ^bb0(%old: f64):
      %is_nan = arith.cmpf uno, %old, %old : f64
      %new = scf.if %is_nan -> f64 {
        scf.yield %start : f64
      } else {
        %one = arith.constant 1.0 : f64
        %sum = arith.addf %old, %one : f64
        scf.yield %sum : f64
      }
      memref.atomic_yield %new : f64
    }
    gpu.return
  }

  // Flags that are only ever whole vectors may be packed.
  // LAUNCH: own_flags(counting, out) items=2
  // EXPECT: out = 0, 1, 0, 1, 0, 1, 0, 1
  gpu.func @own_flags(%from: memref<8xi32>, %to: memref<8xi32>) workgroup(%flags: memref<8xi1, 3>) kernel {
    %me = gpu.thread_id x
    %4 = arith.constant 4 : index
    %own = arith.muli %me, %4 : index
    %numbers = vector.load %from[%own] : memref<8xi32>, vector<4xi32>
    %limits = arith.constant dense<[9, 0, 9, 0]> : vector<4xi32>
    %odd = arith.cmpi sgt, %numbers, %limits : vector<4xi32>
    vector.store %odd, %flags[%own] : memref<8xi1, 3>, vector<4xi1>
    gpu.barrier
    %read = vector.load %flags[%4] : memref<8xi1, 3>, vector<4xi1>
    %wide = arith.extui %read : vector<4xi1> to vector<4xi32>
    vector.store %wide, %to[%own] : memref<8xi32>, vector<4xi32>
    gpu.return
  }

  // LAUNCH: complex_bits(counting, out) items=1
  // EXPECT: out = 1, 0
  gpu.func @complex_bits(%from: memref<i64>, %to: memref<i64>) kernel {
    %bits = memref.load %from[] : memref<i64>
    %z = complex.bitcast %bits : i64 to complex<f32>
    %re = complex.re %z : complex<f32>
    %im = complex.im %z : complex<f32>
    %swapped = complex.create %im, %re : complex<f32>
    %back = complex.bitcast %swapped : complex<f32> to i64
    memref.store %back, %to[] : memref<i64>
    gpu.return
  }

  // LAUNCH: as_vector(counting, out) items=1
  // EXPECT: out = 2, 3
  gpu.func @as_vector(%from: memref<2x2xi32>, %to: memref<vector<2xi32>>) kernel {
    %whole = vector.type_cast %from : memref<2x2xi32> to memref<vector<2x2xi32>>
    %matrix = memref.load %whole[] : memref<vector<2x2xi32>>
    %row = vector.extract %matrix[1] : vector<2xi32> from vector<2x2xi32>
    memref.store %row, %to[] : memref<vector<2xi32>>
    gpu.return
  }
}
