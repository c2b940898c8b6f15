// Each launch gets its kernel's promoted LDS, and one that is too large for the limit that its
// kernel states is refused.

// RUN: %hsaco-opt %s --gpu-to-hsaco-binary='chip=gfx942,gfx1100 dynamic-lds-threshold=512' | FileCheck %s
// RUN: sed 's/plain() attributes {/&rocdl.max_flat_work_group_size = 256, /' %s \
// RUN:   | not %hsaco-opt --gpu-to-hsaco-binary=chip=gfx942 --mlir-print-op-on-diagnostic=false 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LARGE --implicit-check-not=error:

module attributes {gpu.container_module} {
  // CHECK: func.func @host(%[[SIZE:.*]]: index, %[[OWN:.*]]: i32)
  func.func @host(%size: index, %own: i32) {
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c17 = arith.constant 17 : index
    // CHECK: %[[BYTES:.*]] = llvm.mlir.constant(1024 : i32)
    // CHECK-NEXT: @kernels::@tiled {{.*}} dynamic_shared_memory_size %[[BYTES]]
    gpu.launch_func @kernels::@tiled blocks in (%c1, %c1, %c1) threads in (%c16, %c16, %c1)
    // CHECK: %[[BYTES:.*]] = llvm.mlir.constant(1024 : i32)
    // CHECK-NEXT: %[[SUM:.*]] = llvm.add %[[OWN]], %[[BYTES]]
    // CHECK-NEXT: @kernels::@tiled {{.*}} dynamic_shared_memory_size %[[SUM]]
    gpu.launch_func @kernels::@tiled blocks in (%c1, %c1, %c1) threads in (%size, %c1, %c1) dynamic_shared_memory_size %own
    // CHECK-NEXT: @kernels::@plain
    // CHECK-NOT: dynamic_shared_memory_size
    // LARGE: <stdin>:[[@LINE+1]]:5: error: this launch has work-groups of 272 work-items, but the limit of kernel 'plain' is 256
    gpu.launch_func @kernels::@plain blocks in (%c1, %c1, %c1) threads in (%c16, %c1, %c17)
    return
  }

  // CHECK: gpu.binary @kernels {{.*}}hsaco.dynamic_lds_bytes = {tiled = 1024
  gpu.module @kernels {
    llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<256 x i32>
    llvm.func @tiled() attributes {gpu.kernel, rocdl.kernel} {
      %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
      %id = rocdl.workitem.id.x : i32
      llvm.store volatile %id, %tile : i32, !llvm.ptr<3>
      llvm.return
    }
    llvm.func @plain() attributes {gpu.kernel, rocdl.kernel} {
      llvm.return
    }
  }
}
