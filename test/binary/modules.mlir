// Handlers are kept, nested modules are found, and other vendors' modules stay as they are.

// RUN: %hsaco-opt %s --gpu-to-hsaco-binary | FileCheck %s
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary=chip=gfx90a,gfx942 | FileCheck %s

// CHECK: gpu.binary @selected <#gpu.select_object<1 : i64>> [{{.*}}"gfx90a"{{.*}}"gfx942"
gpu.module @selected <#gpu.select_object<1>> [#rocdl.target<chip = "gfx90a">, #rocdl.target<chip = "gfx942">] {
  llvm.func @kernel() attributes {gpu.kernel, rocdl.kernel} {
    llvm.return
  }
}

// CHECK: module @inner
// CHECK-NEXT: gpu.binary @nested
module @inner {
  gpu.module @nested [#rocdl.target<chip = "gfx90a">] {
    llvm.func @kernel() attributes {gpu.kernel, rocdl.kernel} {
      llvm.return
    }
  }
}

// CHECK: gpu.module @foreign [#nvvm.target] {
// CHECK: nvvm.exit
gpu.module @foreign [#nvvm.target] {
  llvm.func @kernel() attributes {gpu.kernel, nvvm.kernel} {
    nvvm.exit
    llvm.return
  }
}
