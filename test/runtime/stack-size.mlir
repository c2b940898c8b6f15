// MLIR_HSACO_STACK_SIZE sets each device's limit once, before its first launch.
// RUN: %build-hip
// RUN: %lower %S/devices.mlir | %compile=chip=gfx942 -o %t.devices
// RUN: env STAND_IN_CHIPS=gfx942,gfx942 MLIR_HSACO_STACK_SIZE=4096 %on-stand-in %t.devices \
// RUN:   | FileCheck %s --implicit-check-not=SetLimit --implicit-check-not=hipModuleLaunchKernel
// CHECK: hipSetDevice(1)
// CHECK: hipDeviceSetLimit(StackSize, 4096)
// CHECK: hipModuleLaunchKernel
// CHECK: hipSetDevice(0)
// CHECK: hipDeviceSetLimit(StackSize, 4096)
// CHECK: hipModuleLaunchKernel
// CHECK: hipSetDevice(1)
// CHECK: hipModuleLaunchKernel

// RUN: %lower %s | %compile=chip=gfx942 -o %t
// DEFINE: %{launches} = 2>&1 | FileCheck %s --check-prefix=LAUNCHES
// DEFINE: %{says} = 2>&1 | FileCheck %s --implicit-check-not=hipModuleLaunchKernel --check-prefix
// LAUNCHES: hipModuleLaunchKernel

// By default a dynamic stack gets 16 KiB beyond its fixed part, as far as HIP can.
// RUN: env MLIR_HSACO_STACK_SIZE= %on-stand-in %t | grep 'SetLimit(StackSize, 16384)'
// RUN: env STAND_IN_VERSION=6.4 %on-stand-in %t -e both | grep 'SetLimit(StackSize, 364..)'
// RUN: %on-stand-in %t -e fixed %{launches} --implicit-check-not=SetLimit
// RUN: env STAND_IN_STACK=50000 STAND_IN_VERSION=6.4 %on-stand-in %t %{launches} --implicit-check-not=SetLimit

// RUN: not env MLIR_HSACO_STACK_SIZE=8k %on-stand-in %t %{says}=BAD -DVALUE=8k
// RUN: not env MLIR_HSACO_STACK_SIZE=0 %on-stand-in %t %{says}=BAD -DVALUE=0
// RUN: not env MLIR_HSACO_STACK_SIZE=-1 %on-stand-in %t %{says}=BAD -DVALUE=-1
// BAD: error: MLIR_HSACO_STACK_SIZE is "[[VALUE]]", which is not a positive number of bytes. Set it

// RUN: not env MLIR_HSACO_STACK_SIZE=131072 %on-stand-in %t %{says}=REFUSED
// REFUSED: error: cannot set the stack size to 131072 bytes: hipDeviceSetLimit returned
// REFUSED-SAME: hipErrorInvalidValue (1). Lower MLIR_HSACO_STACK_SIZE

// Up to 6.3, HIP cuts a dynamic stack to 16 KiB. It leaves a fixed one alone.
// RUN: env MLIR_HSACO_STACK_SIZE=16384 %on-stand-in %t %{launches}
// RUN: env MLIR_HSACO_STACK_SIZE=16385 STAND_IN_VERSION=6.4 %on-stand-in %t %{launches}
// RUN: env MLIR_HSACO_STACK_SIZE=16385 %on-stand-in %t -e fixed %{launches}
// RUN: not env MLIR_HSACO_STACK_SIZE=16385 STAND_IN_VERSION=6.3 %on-stand-in %t %{says}=CUT
// CUT: error: cannot launch "dynamic": this HIP would cut its dynamic stack from 16385 bytes to 16384.
// CUT-SAME: Set MLIR_HSACO_STACK_SIZE to 16384 or less.

// RUN: not %on-stand-in %t -e both %{says}=FRAME
// FRAME: error: cannot launch "both": this HIP would cut its dynamic stack from 200{{..}} bytes
// FRAME-SAME: Make its local arrays smaller

// RUN: %build-hip -DNO_SET_LIMIT
// RUN: %on-stand-in %t %{launches}
// RUN: not env MLIR_HSACO_STACK_SIZE=4096 %on-stand-in %t %{says}=OLD
// OLD: the HIP library has no hipDeviceSetLimit. Install HIP 5.3 or later, or unset

module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @dynamic(%size: i32) attributes {gpu.kernel, rocdl.kernel} {
      %zero = llvm.mlir.constant(0 : i8) : i8
      %slot = llvm.alloca %size x i8 : (i32) -> !llvm.ptr<5>
      llvm.store volatile %zero, %slot : i8, !llvm.ptr<5>
      llvm.return
    }
    llvm.func @fixed(%size: i32) attributes {gpu.kernel, rocdl.kernel} {
      %zero = llvm.mlir.constant(0 : i8) : i8
      %large = llvm.mlir.constant(20000 : i32) : i32
      %array = llvm.alloca %large x i8 : (i32) -> !llvm.ptr<5>
      %element = llvm.getelementptr %array[%size] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, i8
      llvm.store volatile %zero, %element : i8, !llvm.ptr<5>
      llvm.return
    }
    llvm.func @both(%size: i32) attributes {gpu.kernel, rocdl.kernel} {
      %zero = llvm.mlir.constant(0 : i8) : i8
      %large = llvm.mlir.constant(20000 : i32) : i32
      %array = llvm.alloca %large x i8 : (i32) -> !llvm.ptr<5>
      %element = llvm.getelementptr %array[%size] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, i8
      llvm.store volatile %zero, %element : i8, !llvm.ptr<5>
      %slot = llvm.alloca %size x i8 : (i32) -> !llvm.ptr<5>
      llvm.store volatile %zero, %slot : i8, !llvm.ptr<5>
      llvm.return
    }
  }

  func.func @main() {
    %c1 = arith.constant 1 : index
    %size = arith.constant 64 : i32
    gpu.launch_func @kernels::@dynamic blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%size : i32)
    return
  }

  func.func @fixed() {
    %c1 = arith.constant 1 : index
    %size = arith.constant 64 : i32
    gpu.launch_func @kernels::@fixed blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%size : i32)
    return
  }

  func.func @both() {
    %c1 = arith.constant 1 : index
    %size = arith.constant 64 : i32
    gpu.launch_func @kernels::@both blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%size : i32)
    return
  }
}
