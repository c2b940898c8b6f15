// Masks stay on when more elements are left than 32 bits can count.
// RUN: %compare-values %s %t --pipelines=O0,O2 --bare-pointers

// BUFFER: counting = 0, 1, 2, 3
// LAUNCH: start_of_row(counting, out, i64:0x180000000) items=1
// EXPECT: out = 0, 1, 2, 3, 1, 1, 1, 1
gpu.module @kernels {
  gpu.func @start_of_row(%start: memref<4xi32>, %to: memref<8xi32>, %length: index) kernel {
    %0 = arith.constant 0 : index
    %4 = arith.constant 4 : index
    %row = memref.reinterpret_cast %start to offset: [0], sizes: [%length], strides: [1] : memref<4xi32> to memref<?xi32>
    %padding = arith.constant -1 : i32
    %read = vector.transfer_read %row[%0], %padding : memref<?xi32>, vector<4xi32>
    vector.store %read, %to[%0] : memref<8xi32>, vector<4xi32>
    %mask = vector.create_mask %length : vector<4xi1>
    %flags = arith.extui %mask : vector<4xi1> to vector<4xi32>
    vector.store %flags, %to[%4] : memref<8xi32>, vector<4xi32>
    gpu.return
  }
}
