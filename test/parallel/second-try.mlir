// A kernel that is short of registers has its own part compiled again, and no other.
// RUN: %scratch && %logged mlir-hsaco %s -q --chip gfx942 --split-kernels --dump-dir dump -o tried 2> log
// RUN: grep -E 'codegen: close|lack of registers' log | grep -o 'index=[0-9]' | sort | uniq -c | FileCheck %s
// CHECK: 1 index=0
// CHECK-NEXT: 3 index=1
// CHECK-NEXT: 1 index=2

// The object and the dump are the second try's.
// RUN: mlir-hsaco %s -q --chip gfx942 --split-kernels --version-loops=false -o - | cmp - tried
// RUN: mlir-hsaco %s --chip gfx942 --split-kernels --version-loops=false --emit isa | diff - dump/*/5-isa.s

// A pipeline of the user's needs the whole module, which then gets the second try.
// RUN: %logged mlir-hsaco %s -q --chip gfx942 --llvm-post-passes=verify --on-spill=error -o whole 2>&1 | grep codegen: | count 2
gpu.module @layers {
  gpu.func @before(%out: memref<f32>, %value: f32) kernel {
    memref.store %value, %out[] : memref<f32>
    gpu.return
  }
  gpu.func @convolve(%image: memref<?x?x?x?xf32>, %filter: memref<?x?x?x?xf32>, %out: memref<?x?x?x?xf32>) kernel {
    linalg.conv_2d_nhwc_fhwc ins(%image, %filter : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%out : memref<?x?x?x?xf32>)
    gpu.return
  }
  gpu.func @after(%out: memref<i32>, %value: i32) kernel {
    memref.store %value, %out[] : memref<i32>
    gpu.return
  }
}
