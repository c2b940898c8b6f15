// A second target for one chip is kept, or its loss is reported.
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary 2> %t | %inspect header | grep -c gfx90a | grep 2 && count 0 < %t
// RUN: %hsaco-opt %s --gpu-to-hsaco=chip=gfx90a -o /dev/null 2>&1 | FileCheck %s
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=chip=gfx90a -o /dev/null 2>&1 | FileCheck %s
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=bundle -o /dev/null 2>&1 | FileCheck %s
// RUN: not mlir-hsaco %s -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=FILES

// CHECK: warning: the module has 2 targets for gfx90a, and only the first is used
// FILES: error: module 'kernels' has more than one target for gfx90a
gpu.module @kernels [#rocdl.target<chip = "gfx90a">, #rocdl.target<chip = "gfx90a", O = 0>] {
  llvm.func @idle() attributes {rocdl.kernel} {
    llvm.return
  }
}
