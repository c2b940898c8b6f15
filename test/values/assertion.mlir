// cf.assert traps if any work-item's condition is false, and only then.
// RUN: %compare-values %s %t --pipelines=O2 --bare-pointers
// RUN: sed 's/items=4/items=5/' %s > %t.mlir
// RUN: not %compare-values %t.mlir %t --pipelines=O2 --bare-pointers 2>&1 | FileCheck %s
// CHECK: the kernel traps

// LAUNCH: guarded(out) items=4
// EXPECT: out = i64:0, i64:1, i64:2, i64:3
gpu.module @kernels {
  gpu.func @guarded(%out: memref<4xindex>) kernel {
    %me = gpu.thread_id x
    %size = arith.constant 4 : index
    %is_inside = arith.cmpi ult, %me, %size : index
    cf.assert %is_inside, "out of range"
    memref.store %me, %out[%me] : memref<4xindex>
    gpu.return
  }
}
