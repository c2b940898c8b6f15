// MLIR's dynamic shared memory is aligned, and no private array is moved on top of it.
// RUN: %compile %s --chip gfx942 > %t.hsaco
// RUN: %metadata < %t.hsaco | FileCheck %s
// RUN: %compile %s --chip gfx942 -O0 | %metadata | FileCheck %s

// CHECK: .group_segment_fixed_size: 0
// CHECK: .name: private_array
// CHECK: .group_segment_fixed_size: 16
// CHECK: .name: after_five_bytes

!bytes = memref<?xi8, #gpu.address_space<workgroup>>
!tile = memref<64xi64, #gpu.address_space<workgroup>>
!pairs = memref<4xcomplex<f32>, #gpu.address_space<private>>
!flags = memref<5xi8, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @private_array(%out: memref<1xcomplex<f32>>, %i: index, %j: index, %v: i64) kernel {
    %c0 = arith.constant 0 : index
    %bytes = gpu.dynamic_shared_memory : !bytes
    %tile = memref.view %bytes[%c0][] : !bytes to !tile
    memref.store %v, %tile[%i] : !tile
    %pairs = memref.alloca() : !pairs
    %given = memref.load %out[%c0] : memref<1xcomplex<f32>>
    memref.store %given, %pairs[%i] : !pairs
    %found = memref.load %pairs[%j] : !pairs
    memref.store %found, %out[%c0] : memref<1xcomplex<f32>>
    gpu.return
  }

  gpu.func @after_five_bytes(%out: memref<1xi8>, %i: index, %j: index, %v: i64, %flag: i8)
      workgroup(%flags: !flags) kernel {
    %c0 = arith.constant 0 : index
    %bytes = gpu.dynamic_shared_memory : !bytes
    %tile = memref.view %bytes[%c0][] : !bytes to !tile
    memref.store %v, %tile[%i] : !tile
    memref.store %flag, %flags[%i] : !flags
    gpu.barrier
    %other = memref.load %flags[%j] : !flags
    memref.store %other, %out[%c0] : memref<1xi8>
    gpu.return
  }
}
