// AMD's own reader, which HIP uses to load a code object, finds every kernel.

// RUN: clang -Wall -Wextra -Werror %S/Inputs/read_with_comgr.c -lamd_comgr -o %t.read
// RUN: for options in code-object-version=4 code-object-version=5 split-kernels=true; do \
// RUN:   %hsaco-opt %s --gpu-to-hsaco="chip=gfx90a:xnack+ $options" | %inspect --save %t.hsaco || exit 1; \
// RUN:   %t.read < %t.hsaco | FileCheck %s || exit 1; \
// RUN: done
// CHECK: amdgcn-amd-amdhsa-{{(unknown)?}}-gfx90a:xnack+
// CHECK-NEXT: narrow.kd: arguments 12, descriptor 64
// CHECK-NEXT: wide.kd: arguments 16, descriptor 64

// RUN: head -c 200 %t.hsaco | not %t.read

gpu.module @kernels {
  llvm.func @narrow(%out: !llvm.ptr<1>, %value: i32) attributes {gpu.kernel, rocdl.kernel} {
    llvm.store %value, %out : i32, !llvm.ptr<1>
    llvm.return
  }
  llvm.func @wide(%out: !llvm.ptr<1>, %value: i64) attributes {gpu.kernel, rocdl.kernel} {
    llvm.store %value, %out : i64, !llvm.ptr<1>
    llvm.return
  }
}
