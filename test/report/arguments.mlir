// The report says which value of the source each argument is, and which part of a memref.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = mlir-hsaco --chip gfx942 --quiet --arguments -o objects/
// RUN: %{compile} %s --report-dir driver | FileCheck %s --match-full-lines

// The pass agrees, and so does a hit, which has other names than the module that was compiled.
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx942 report-dir=pass fit-launches=none' -o /dev/null
// RUN: diff -r driver pass
// RUN: %{compile} %s --cache-dir cache > /dev/null
// RUN: sed 's/%%scale/%%factor/g' %s | %{compile} - --cache-dir cache | grep 'by_value *%%factor'

// A narrow index changes the sizes and not the names, also where the launch is taken apart.
// RUN: mlir-hsaco %s --chip gfx942 --arguments --index-bitwidth 32 --emit gpu-binary -o binary.mlir \
// RUN:   | FileCheck %s --check-prefix=NARROW
// NARROW:      16 4 by_value %b.offset
// NARROW-NEXT: 20 4 by_value %b.sizes[0]

// Bytecode has no names.
// RUN: mlir-opt %s --emit-bytecode | %{compile} - --bare-pointers | FileCheck %s --check-prefix=BYTECODE
// BYTECODE:      0 8 global_buffer %arg1
// BYTECODE-NEXT: 8 4 by_value %arg2
// BYTECODE-NEXT: 16 8 global_buffer %arg0
// BYTECODE-NEXT: 24 4 by_value (func.call#2 at {{[0-9]+:[0-9]+}})

// The object alone has no names.
// RUN: mlir-hsaco inspect --arguments objects/own.gfx942.hsaco | FileCheck %s --check-prefix=OBJECT --match-full-lines
// RUN: mlir-hsaco inspect --json objects/own.gfx942.hsaco | tr -d ' \n' | FileCheck %s --check-prefix=JSON
// OBJECT: 0 8 global_buffer
// JSON: "arguments":[{"offset":0,"size":8,"kind":"global_buffer"},

module attributes {gpu.container_module} {
  func.func private @three() -> (f32, f32, f32)

  //      CHECK: arguments of host_kernel:
  // CHECK-NEXT: offset size kind name
  // CHECK-NEXT:  0 8 global_buffer %b.allocated
  // CHECK-NEXT:  8 8 global_buffer %b.aligned
  // CHECK-NEXT: 16 8 by_value %b.offset
  // CHECK-NEXT: 24 8 by_value %b.sizes[0]
  // CHECK-NEXT: 32 8 by_value %b.sizes[1]
  // CHECK-NEXT: 40 8 by_value %b.strides[0]
  // CHECK-NEXT: 48 8 by_value %b.strides[1]
  // CHECK-NEXT: 56 4 by_value %scale
  // CHECK-NEXT: 64 8 global_buffer %a.allocated
  // CHECK-NEXT: 72 8 global_buffer %a.aligned
  // CHECK-NEXT: 80 8 by_value %a.offset
  // CHECK-NEXT: 88 4 by_value %pair#1
  func.func @host(%a: memref<f32>, %b: memref<4x4xf32>, %scale: f32) {
    %one = arith.constant 1 : index
    %first, %pair:2 = call @three() : () -> (f32, f32, f32)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
               threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
      %loaded = memref.load %b[%tx, %ty] : memref<4x4xf32>
      %scaled = arith.mulf %loaded, %scale : f32
      memref.store %scaled, %a[] : memref<f32>
      memref.store %pair#1, %b[%tx, %ty] : memref<4x4xf32>
      gpu.terminator
    }
    return
  }

  //      CHECK: arguments of stated:
  // CHECK-NEXT: offset size kind name
  // CHECK-NEXT:  0 8 global_buffer %out.allocated
  // CHECK-NEXT:  8 8 global_buffer %out.aligned
  // CHECK-NEXT: 16 8 by_value %out.offset
  // CHECK-NEXT: 24 4 by_value from_python
  // CHECK-NEXT: 32 4 hidden_block_count_x
  gpu.module @own {
    gpu.func @stated(%out: memref<index>, %named: i32 loc("from_python"("model.py":3:1)))
        workgroup(%tile: memref<4xf32, #gpu.address_space<workgroup>>) kernel {
      %size = gpu.block_dim x
      memref.store %size, %out[] : memref<index>
      gpu.return
    }
  }
}
