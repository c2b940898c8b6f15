// `rocdl.unsafe_fp_atomics` acts on its own function alone.
// RUN: %compile %s --chip gfx90a | %isa | FileCheck %s

gpu.module @kernels {
  // CHECK-LABEL: <marked>:
  // CHECK: global_atomic_add_f32
  llvm.func @marked(%sum: !llvm.ptr, %x: f32) attributes {rocdl.kernel, rocdl.unsafe_fp_atomics = true} {
    %old = llvm.atomicrmw fadd %sum, %x monotonic : !llvm.ptr, f32
    llvm.return
  }
  // CHECK-LABEL: <declined>:
  // CHECK: global_atomic_cmpswap
  llvm.func @declined(%sum: !llvm.ptr, %x: f32) attributes {rocdl.kernel, rocdl.unsafe_fp_atomics = false} {
    %old = llvm.atomicrmw fadd %sum, %x monotonic : !llvm.ptr, f32
    llvm.return
  }
}
