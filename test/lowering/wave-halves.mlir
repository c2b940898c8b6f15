// Only gfx9 and gfx12 permute across a whole 64-lane wave. Other chips read the other half by lanes.
// DEFINE: %{lower} = mlir-hsaco %s --features +wavefrontsize64 --emit mlir --chip
// RUN: %{lower} gfx942 | not grep rocdl.readlane
// RUN: %{lower} gfx1201 | not grep rocdl.readlane
// RUN: %{lower} gfx1100 | grep rocdl.readlane
// RUN: %if llvm-23 %{ %{lower} gfx1310 | grep rocdl.readlane %}
gpu.module @kernels {
  gpu.func @k(%source: i32, %out: memref<i32>) kernel {
    %width = arith.constant 64 : i32
    %own = memref.load %out[] : memref<i32>
    %other, %is_valid = gpu.shuffle idx %own, %source, %width : i32
    memref.store %other, %out[] : memref<i32>
    gpu.return
  }
}
