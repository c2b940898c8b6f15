// With -g, the spill warning names the lines that spill, each as a note, also after a cache hit.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx942 debug-info' --verify-diagnostics -o /dev/null
// DEFINE: %{compile} = mlir-hsaco %s --chip gfx942 --quiet --cache-dir cache -o out
// RUN: %{compile} -g 2>&1 | FileCheck %s
// RUN: not %{compile} -g --on-spill error 2>&1 | FileCheck %s
// RUN: %{compile} 2>&1 | not grep note:

gpu.module @kernels {
  // CHECK: kernel 'many_values' spills
  // expected-warning @below {{kernel 'many_values' spills}}
  llvm.func @many_values(%values: !llvm.ptr<1>) attributes {rocdl.kernel, rocdl.flat_work_group_size = "1,1024"} {
    // CHECK-DAG: spill-lines.mlir:[[#@LINE+2]]:12: note: the code for this line spills {{[1-9][0-9]+}} bytes to scratch, and reloads 0
    // expected-note @below {{spills}}
    %all = llvm.load volatile %values {alignment = 16} : !llvm.ptr<1> -> vector<160xi32>
    // CHECK-DAG: spill-lines.mlir:[[#@LINE+2]]:5: note: the code for this line spills 0 bytes to scratch, and reloads {{[1-9]}}
    // expected-note @below {{reloads}}
    llvm.store volatile %all, %values {alignment = 16} : vector<160xi32>, !llvm.ptr<1>
    llvm.return
  }
}
