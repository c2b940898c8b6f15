// A buffer of indices has the lowering's width of an index, whichever data layout is nearest.
// RUN: mlir-hsaco %s --chip gfx942 --emit llvm | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: sed 's/index = 32/index = 64/' %s | mlir-hsaco - --chip gfx942 --index-bitwidth 32 --emit llvm -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: mlir-hsaco %s --chip gfx942 --index-bitwidth 64 --emit llvm | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: mlir-hsaco %s --chip gfx942 --index-bitwidth 64 --emit mlir | FileCheck %s --check-prefix=IN-PLACE
// IN-PLACE-NOT: constant(256 :
!indices = memref<64xindex>
!fat = memref<64xindex, #amdgpu.address_space<fat_raw_buffer>>
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  gpu.module @buffers {
    // CHECK-LABEL: @move(
    // NARROW: make.buffer.rsrc{{.*}}, i64 256,
    // NARROW: shl i32 %{{.*}}, 2
    // WIDE: make.buffer.rsrc{{.*}}, i64 512,
    // WIDE: shl i32 %{{.*}}, 3
    // NARROW: shl i32 %{{.*}}, 2
    // WIDE: shl i32 %{{.*}}, 3
    gpu.func @move(%data: !indices, %from: i32, %to: i32) kernel {
      %value = amdgpu.raw_buffer_load %data[%from] : !indices, i32 -> index
      amdgpu.raw_buffer_store %value -> %data[%to] : index -> !indices, i32
      gpu.return
    }

    // CHECK-LABEL: @cast(
    // NARROW: make.buffer.rsrc{{.*}}, i64 256,
    // WIDE: make.buffer.rsrc{{.*}}, i64 512,
    gpu.func @cast(%data: !indices) kernel {
      %lane = gpu.thread_id x
      %fat = amdgpu.fat_raw_buffer_cast %data : !indices to !fat
      memref.store %lane, %fat[%lane] : !fat
      gpu.return
    }
  }
}
