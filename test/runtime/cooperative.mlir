// A cooperative launch has no count of arguments, and a HIP up to 6.0 needs one more added.
// REQUIRES: llvm-23
// RUN: %build-hip
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 -o %t
// RUN: env STAND_IN_VERSION=6.0 %on-stand-in %t | FileCheck %s
// CHECK: hipModuleLaunchCooperativeKernel()
// CHECK-NEXT: hipModuleLaunchKernel(module1, work, 2x1x1, 1x1x2, 64,
// CHECK-NEXT: arguments: 40000000 0200000000000000 40000000{{$}}

// RUN: not env STAND_IN_FAIL=hipModuleLaunchCooperativeKernel:720 %on-stand-in %t 2>&1 \
// RUN:   | grep 'cannot launch "work": .* all fit on the device'

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @work(%x: i32, %at: index) kernel {
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %hidden = llvm.call_intrinsic "llvm.amdgcn.implicitarg.ptr"() : () -> !llvm.ptr<4>
      %dynamic_lds_size = llvm.getelementptr %hidden[120] : (!llvm.ptr<4>) -> !llvm.ptr<4>, i8
      %size = llvm.load %dynamic_lds_size : !llvm.ptr<4> -> i32
      %byte = arith.trunci %size : i32 to i8
      memref.store %byte, %bytes[%at] : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.return
    }
  }
  func.func @main() {
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %size = arith.constant 64 : i32
    gpu.launch_func @kernels::@work blocks in (%2, %1, %1) threads in (%1, %1, %2)
        dynamic_shared_memory_size %size cooperative args(%size : i32, %2 : index)
    return
  }
}
