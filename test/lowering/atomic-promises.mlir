// atomic-scope and relaxed-atomics weaken the atomics that the lowering makes, and no others.
// RUN: mlir-hsaco %s --chip gfx942 --emit llvm | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: mlir-hsaco %s --chip gfx942 --emit llvm --atomic-scope agent --relaxed-atomics | FileCheck %s --check-prefixes=CHECK,WEAK
// RUN: mlir-hsaco %s --chip gfx1100 --emit llvm --atomic-scope workgroup | FileCheck %s --check-prefixes=CHECK,GROUP
// RUN: mlir-hsaco %s --chip gfx942 --emit isa | grep buffer_wbl2
// RUN: mlir-hsaco %s --chip gfx942 --emit isa --relaxed-atomics | not grep 'buffer_wbl2\|buffer_inv'

// DEFAULT-NOT: syncscope
// DEFAULT: atomicrmw add {{.*}} acq
// WEAK: atomicrmw add {{.*}} syncscope("agent") monotonic
// WEAK: cmpxchg {{.*}} syncscope("agent") monotonic monotonic
// GROUP: atomicrmw add {{.*}} syncscope("workgroup") acq_rel
// CHECK: atomicrmw xor {{.*}} i32 1 monotonic
gpu.module @histogram {
  gpu.func @count(%bins: memref<64xi32>, %flag: !llvm.ptr) kernel {
    %one = arith.constant 1 : i32
    %bin = gpu.thread_id x
    %old = memref.atomic_rmw addi %one, %bins[%bin] : (i32, memref<64xi32>) -> i32
    %older = memref.atomic_rmw muli %old, %bins[%bin] : (i32, memref<64xi32>) -> i32
    %was = llvm.atomicrmw _xor %flag, %one monotonic : !llvm.ptr, i32
    gpu.return
  }
}
