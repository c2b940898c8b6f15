// A function's own features set the wave size for the lowering, as they do for the code.
// RUN: mlir-hsaco %s --chip gfx1100 --emit llvm | FileCheck %s
// CHECK: store i64 2,
gpu.module @kernels {
  gpu.func @waves(%out: memref<index>) kernel
      attributes {known_block_size = array<i32: 128, 1, 1>, passthrough = [["target-features", "+wavefrontsize64"]]} {
    %count = gpu.num_subgroups : index
    memref.store %count, %out[] : memref<index>
    gpu.return
  }
}
