"""Prints a program with one launch in each of the functions named, as a model's layers have."""

import sys

LAYER = """func.func @{name}(%data: memref<512xf32>, %sums: memref<1xf32>) {{
  %one = arith.constant 1 : index
  %items = arith.constant 64 : index
  %factor = arith.constant 2.5 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %items, %sy = %one, %sz = %one)
      workgroup(%tile: memref<64xf32, #gpu.address_space<workgroup>>) {{
    %x = memref.load %data[%tx] : memref<512xf32>
    %y = arith.mulf %x, %factor : f32
    memref.store %y, %tile[%tx] : memref<64xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %whole = arith.fptoui %x : f32 to i32
    %place = arith.index_castui %whole : i32 to index
    %z = memref.load %tile[%place] : memref<64xf32, #gpu.address_space<workgroup>>
    %is_small = arith.cmpf olt, %z, %x : f32
    cf.assert %is_small, "too large"
    %old = memref.atomic_rmw addf %z, %sums[%ty] : (f32, memref<1xf32>) -> f32
    gpu.terminator
  }}
  return
}}"""

for name in sys.argv[1:]:
    print(LAYER.format(name=name))
