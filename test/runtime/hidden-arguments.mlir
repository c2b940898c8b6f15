// RUN: %build-hip
// RUN: %lower %s | %compile=chip=gfx942 -o %t

// HIP 6.0 reads hidden_dynamic_lds_size from the launch's list, where it finds the right size.
// RUN: env STAND_IN_VERSION=6.0 %on-stand-in %t | FileCheck %s --check-prefix=OLD
// OLD: arguments: 07000000 60000000{{$}}
// OLD: arguments: 60000000{{$}}
// RUN: env STAND_IN_VERSION=6.1 %on-stand-in %t | FileCheck %s --check-prefix=NEW
// NEW: arguments: 07000000{{$}}
// NEW: arguments:{{$}}

// This is how HIP refuses hidden_hostcall_buffer where there are no PCIe atomics.
// DEFINE: %{refused} = not env STAND_IN_FAIL=hipModuleLaunchKernel:401 %on-stand-in %t
// RUN: %{refused} -e calls_host 2>&1 | FileCheck %s --check-prefix=HOSTCALL
// HOSTCALL: error: cannot launch "hostcall": hipModuleLaunchKernel returned hipErrorIllegalState
// HOSTCALL-SAME: which HIP refuses where there are no PCIe atomics
// RUN: %lower %S/Inputs/one-launch.mlir | %compile=chip=gfx942 -o %t
// RUN: %{refused} 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: hipErrorIllegalState (401). Run again with AMD_LOG_LEVEL=3

module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.mlir.global external @buffer() {addr_space = 3 : i32} : !llvm.array<0 x i32>

    // Copies the hidden argument at an offset to dynamic LDS.
    llvm.func internal @copy(%offset: i32) {
      %hidden = llvm.call_intrinsic "llvm.amdgcn.implicitarg.ptr"() : () -> !llvm.ptr<4>
      %field = llvm.getelementptr %hidden[%offset] : (!llvm.ptr<4>, i32) -> !llvm.ptr<4>, i8
      %value = llvm.load %field : !llvm.ptr<4> -> i32
      %buffer = llvm.mlir.addressof @buffer : !llvm.ptr<3>
      llvm.store %value, %buffer : i32, !llvm.ptr<3>
      llvm.return
    }
    llvm.func @one_argument(%unused: i32) attributes {gpu.kernel, rocdl.kernel} {
      %dynamic_lds_size = llvm.mlir.constant(120 : i32) : i32
      llvm.call @copy(%dynamic_lds_size) : (i32) -> ()
      llvm.return
    }
    llvm.func @no_argument() attributes {gpu.kernel, rocdl.kernel} {
      %dynamic_lds_size = llvm.mlir.constant(120 : i32) : i32
      llvm.call @copy(%dynamic_lds_size) : (i32) -> ()
      llvm.return
    }
    llvm.func @hostcall() attributes {gpu.kernel, rocdl.kernel} {
      %hostcall_buffer = llvm.mlir.constant(80 : i32) : i32
      llvm.call @copy(%hostcall_buffer) : (i32) -> ()
      llvm.return
    }
  }

  func.func @main() {
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : i32
    %shared = arith.constant 96 : i32
    gpu.launch_func @kernels::@one_argument blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        dynamic_shared_memory_size %shared args(%c7 : i32)
    gpu.launch_func @kernels::@no_argument blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        dynamic_shared_memory_size %shared
    return
  }

  func.func @calls_host() {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@hostcall blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
    return
  }
}
