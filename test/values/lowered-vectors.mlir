// Vector operations that the lowering writes itself, or that it brings MLIR's patterns to.
// RUN: %compare-values %s %t --pipelines=O0,O2 --bare-pointers
// RUN: %compare-values %s %t --pipelines=O2 --bare-pointers --index-bitwidth=32 --chip=gfx1100

#turned_product = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
#largest_product = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"], kind = #vector.kind<maxsi>
}

// BUFFER: counting = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
// BUFFER: zeros = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
gpu.module @kernels {
  // [[0, 1, 2], [3, 4, 5]] times [[0, 1], [2, 3], [4, 5]]: of negated bytes, and without the last k.
  // LAUNCH: contractions(counting, out, 2) items=1
  // EXPECT: out = -10, -28, -13, -40, 2, 8, 3, 15, 25
  gpu.func @contractions(%from: memref<6xi32>, %to: memref<9xi32>, %depth: i32) kernel {
    %0 = arith.constant 0 : index
    %2 = arith.constant 2 : index
    %4 = arith.constant 4 : index
    %8 = arith.constant 8 : index
    %all = vector.load %from[%0] : memref<6xi32>, vector<6xi32>
    %left = vector.shape_cast %all : vector<6xi32> to vector<2x3xi32>
    %right = vector.shape_cast %all : vector<6xi32> to vector<3x2xi32>
    %none = arith.constant dense<0> : vector<2x2xi32>
    %minus = arith.constant dense<-1> : vector<2x3xi8>
    %bytes = arith.trunci %left : vector<2x3xi32> to vector<2x3xi8>
    %negated = arith.muli %bytes, %minus : vector<2x3xi8>
    %others = arith.trunci %right : vector<3x2xi32> to vector<3x2xi8>
    %mixed = vector.contract #turned_product %negated, %others, %none : vector<2x3xi8>, vector<3x2xi8> into vector<2x2xi32>
    %first = vector.shape_cast %mixed : vector<2x2xi32> to vector<4xi32>
    vector.store %first, %to[%0] : memref<9xi32>, vector<4xi32>

    %k = arith.index_cast %depth : i32 to index
    %mask = vector.create_mask %2, %2, %k : vector<2x2x3xi1>
    %masked = vector.mask %mask {
      vector.contract #turned_product %left, %right, %none : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
    } : vector<2x2x3xi1> -> vector<2x2xi32>
    %second = vector.shape_cast %masked : vector<2x2xi32> to vector<4xi32>
    vector.store %second, %to[%4] : memref<9xi32>, vector<4xi32>

    %largest = vector.contract #largest_product %all, %all, %depth : vector<6xi32>, vector<6xi32> into i32
    memref.store %largest, %to[%8] : memref<9xi32>
    gpu.return
  }

  // Of [[1, 2, 3], [5, 6, 7]]: sums of rows, the least of each first two, and a running product.
  // LAUNCH: reductions(counting, out, 2) items=1
  // EXPECT: out = 106, 118, 1, 5, 5, 30, 210, f32:-1
  gpu.func @reductions(%from: memref<4x4xi32>, %to: memref<8xi32>, %count: i32) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %4 = arith.constant 4 : index
    %7 = arith.constant 7 : index
    %tile = vector.load %from[%0, %1] : memref<4x4xi32>, vector<2x3xi32>
    %start = arith.constant dense<100> : vector<2xi32>
    %sums = vector.multi_reduction <add>, %tile, %start [1] : vector<2x3xi32> to vector<2xi32>
    vector.store %sums, %to[%0] : memref<8xi32>, vector<2xi32>

    %columns = arith.index_cast %count : i32 to index
    %mask = vector.create_mask %2, %columns : vector<2x3xi1>
    %least = vector.mask %mask {
      vector.multi_reduction <minsi>, %tile, %start [1] : vector<2x3xi32> to vector<2xi32>
    } : vector<2x3xi1> -> vector<2xi32>
    vector.store %least, %to[%2] : memref<8xi32>, vector<2xi32>

    %products, %last = vector.scan <mul>, %tile, %start {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
    %row = vector.extract %products[1] : vector<3xi32> from vector<2x3xi32>
    vector.store %row, %to[%4] : memref<8xi32>, vector<3xi32>

    %negative = arith.constant dense<[-2.0, -1.0, 4.0]> : vector<3xf32>
    %two = vector.create_mask %columns : vector<3xi1>
    %most = vector.mask %two { vector.reduction <maxnumf>, %negative : vector<3xf32> into f32 } : vector<3xi1> -> f32
    %bits = arith.bitcast %most : f32 to i32
    memref.store %bits, %to[%7] : memref<8xi32>
    gpu.return
  }

  // LAUNCH: positions(counting, zeros, 1) items=1
  // EXPECT: zeros = 0, 1, 2, 3, 4, 5, 5, 7, 4, 5, 6, 7
  gpu.func @positions(%from: memref<2x4xi32>, %to: memref<3x4xi32>, %given: i32) kernel {
    %0 = arith.constant 0 : index
    %2 = arith.constant 2 : index
    %i = arith.index_cast %given : i32 to index
    %tile = vector.load %from[%0, %0] : memref<2x4xi32>, vector<2x4xi32>
    %x = vector.extract %tile[%i, %i] : i32 from vector<2x4xi32>
    %changed = vector.insert %x, %tile[%i, 2] : i32 into vector<2x4xi32>
    vector.store %changed, %to[%0, %0] : memref<3x4xi32>, vector<2x4xi32>
    %row = vector.extract %tile[%i] : vector<4xi32> from vector<2x4xi32>
    vector.store %row, %to[%2, %0] : memref<3x4xi32>, vector<4xi32>
    gpu.return
  }

  // LAUNCH: masked_rows(counting, zeros) items=1
  // EXPECT: zeros = 0, 5, 6, 0, 0, -1, 10, 0, 10, 0, 5, 0
  gpu.func @masked_rows(%from: memref<4x4xi32>, %to: memref<3x4xi32>) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %mask = arith.constant dense<[[true, true], [false, true]]> : vector<2x2xi1>
    %all = arith.constant dense<true> : vector<2x2xi1>
    %padding = arith.constant dense<-1> : vector<2x2xi32>
    %tile = vector.maskedload %from[%1, %1], %mask, %padding : memref<4x4xi32>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
    vector.maskedstore %to[%0, %1], %all, %tile : memref<3x4xi32>, vector<2x2xi1>, vector<2x2xi32>
    %corners = arith.constant dense<[[true, false], [false, true]]> : vector<2x2xi1>
    %offsets = arith.constant dense<[[2, 1], [3, 0]]> : vector<2x2xi32>
    vector.scatter %to[%2, %0][%offsets], %corners, %tile : memref<3x4xi32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xi32>
    gpu.return
  }

  // LAUNCH: gaps(counting, out) items=1
  // EXPECT: out = 3, -1, 9, 12, -1, 3, 3, -1, 6
  gpu.func @gaps(%from: memref<5xi32, strided<[3]>>, %to: memref<9xi32>) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %3 = arith.constant 3 : index
    %6 = arith.constant 6 : index
    %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
    %padding = arith.constant dense<-1> : vector<3xi32>
    %offsets = arith.constant dense<[3, 1, 0]> : vector<3xi32>
    %loaded = vector.maskedload %from[%1], %mask, %padding : memref<5xi32, strided<[3]>>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    %gathered = vector.gather %from[%1][%offsets], %mask, %padding : memref<5xi32, strided<[3]>>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    %expanded = vector.expandload %from[%1], %mask, %padding : memref<5xi32, strided<[3]>>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    vector.store %loaded, %to[%0] : memref<9xi32>, vector<3xi32>
    vector.store %gathered, %to[%3] : memref<9xi32>, vector<3xi32>
    vector.store %expanded, %to[%6] : memref<9xi32>, vector<3xi32>
    gpu.return
  }

  // The second row is past the end.
  // LAUNCH: of_vectors(counting, out) items=1
  // EXPECT: out = 4, 5, -1, -1
  gpu.func @of_vectors(%from: memref<3xvector<2xi32>>, %to: memref<2xvector<2xi32>>) kernel {
    %0 = arith.constant 0 : index
    %2 = arith.constant 2 : index
    %padding = arith.constant dense<-1> : vector<2xi32>
    %tile = vector.transfer_read %from[%2], %padding : memref<3xvector<2xi32>>, vector<2x2xi32>
    vector.transfer_write %tile, %to[%0] : vector<2x2xi32>, memref<2xvector<2xi32>>
    gpu.return
  }

  // A masked read of the end of a row.
  // LAUNCH: row_end(counting, zeros, i64:3) items=1
  // EXPECT: zeros = 1, 2, -1, -1
  gpu.func @row_end(%start: memref<4xi32>, %to: memref<4xi32>, %size: i64) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %3 = arith.constant 3 : index
    %length = arith.index_cast %size : i64 to index
    %row = memref.reinterpret_cast %start to offset: [0], sizes: [%length], strides: [1] : memref<4xi32> to memref<?xi32>
    %padding = arith.constant -1 : i32
    %mask = vector.create_mask %3 : vector<4xi1>
    %read = vector.mask %mask { vector.transfer_read %row[%1], %padding : memref<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
    vector.store %read, %to[%0] : memref<4xi32>, vector<4xi32>
    gpu.return
  }
}
