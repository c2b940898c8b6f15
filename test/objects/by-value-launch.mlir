// A launch copies each operand's own bytes, so a pointer cannot stand for a by-value argument.
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=chip=gfx942 --verify-diagnostics -o /dev/null
// RUN: not %compile %s --chip gfx942 2>&1 | FileCheck %s --implicit-check-not=error:
// CHECK: error: kernel 'take' takes argument 1 by value

!pair = !llvm.struct<(i64, i64)>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    llvm.func @take(%out: !llvm.ptr, %pair: !llvm.ptr {llvm.byval = !pair})
        attributes {gpu.kernel, rocdl.kernel} {
      llvm.return
    }
  }
  llvm.func @host(%one: i64, %address: !llvm.ptr, %pair: !pair) {
    // expected-error @below {{would get the bytes of a pointer}}
    gpu.launch_func @kernels::@take blocks in (%one, %one, %one) threads in (%one, %one, %one) : i64
        args(%address : !llvm.ptr, %address : !llvm.ptr)
    gpu.launch_func @kernels::@take blocks in (%one, %one, %one) threads in (%one, %one, %one) : i64
        args(%address : !llvm.ptr, %pair : !pair)
    llvm.return
  }
}
