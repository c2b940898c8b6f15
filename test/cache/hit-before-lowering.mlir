// A module that is not lowered still gets its warnings, under its own name and at its own operations.

// RUN: %scratch && grep -v '^//' %s > one.mlir
// RUN: sed 's/@first/@second/g; s/@walk/@stroll/' one.mlir | cat one.mlir - > two.mlir
// RUN: compile() { %logged %hsaco-opt $1 --mlir-disable-threading --mlir-print-op-on-diagnostic=false \
// RUN:   --gpu-lower-to-hsaco="chip=gfx90a opt-level=0 $2" 2> log; grep warning: log; }
// RUN: compile two.mlir cache=false > expected && FileCheck %s < expected
// CHECK: two.mlir:7:{{[0-9]+}}: warning: kernel 'walk' {{.*}}recurs
// CHECK: two.mlir:21:{{[0-9]+}}: warning: kernel 'stroll' {{.*}}recurs

// RUN: compile two.mlir cache-dir=cache | diff - expected && grep :lower: log | count 1
// RUN: compile two.mlir cache-dir=cache | diff - expected && not grep -E ':(lower|translate):' log

// The same operations with other locations, which they share in another way.
// RUN: for place in unknown '"all"'; do \
// RUN:   sed "s/^    \(func.call @descend\|return\).*/& loc($place)/" two.mlir > shared.mlir; \
// RUN:   compile shared.mlir cache=false > expected.shared || exit 1; \
// RUN:   compile shared.mlir cache-dir=other | diff - expected.shared || exit 1; \
// RUN:   compile two.mlir cache-dir=other | diff - expected || exit 1; \
// RUN: done
gpu.module @first {
  func.func private @descend(%out: memref<i32>, %value: i32) {
    memref.store %value, %out[] : memref<i32>
    func.call @descend(%out, %value) : (memref<i32>, i32) -> ()
    return
  }
  gpu.func @walk(%out: memref<i32>, %value: i32) kernel {
    func.call @descend(%out, %value) : (memref<i32>, i32) -> ()
    gpu.return
  }
}
