// A handler still selects its own target's object when `chip` changes the list of objects.

// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=chip=gfx942 | mlir-translate --mlir-to-llvmir | FileCheck %s
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=chip=gfx942,gfx90a | mlir-translate --mlir-to-llvmir | FileCheck %s
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=bundle | mlir-translate --mlir-to-llvmir | FileCheck %s
// CHECK: @kernels_binary = {{.*}}amdhsa-{{(unknown)?}}-gfx942

gpu.module @kernels <#gpu.select_object<1>> [#rocdl.target<chip = "gfx90a">, #rocdl.target<chip = "gfx942">] {
  llvm.func @kernel() attributes {gpu.kernel, rocdl.kernel} {
    llvm.return
  }
}
