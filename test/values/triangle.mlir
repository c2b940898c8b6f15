// The rows of a triangle, of which the first is empty, store their sums once each.
// RUN: %compare-values %s %t --pipelines O1,O2 | FileCheck %s
// CHECK: O1 triangle: {{.*}} stores=28{{$}}
// CHECK: O2 triangle: {{.*}} stores=7{{$}}
// LAUNCH: triangle(in, in, i64:0, i64:8, i64:8, i64:8, i64:1, out, out, i64:0, i64:8, i64:1) items=1
gpu.module @kernels {
  gpu.func @triangle(%in: memref<?x?xi32>, %sums: memref<?xi32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %rows = memref.dim %sums, %c0 : memref<?xi32>
    scf.for %row = %c0 to %rows step %c1 {
      scf.for %column = %c0 to %row step %c1 {
        %x = memref.load %in[%row, %column] : memref<?x?xi32>
        %old = memref.load %sums[%row] : memref<?xi32>
        %new = arith.addi %old, %x : i32
        memref.store %new, %sums[%row] : memref<?xi32>
      }
    }
    gpu.return
  }
}
