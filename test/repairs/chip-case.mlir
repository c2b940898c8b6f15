// A chip's name may be in any letter case.
// RUN: %hsaco-opt %s --gpu-to-hsaco=chip=gfx90a:xnack+ > %t
// RUN: %hsaco-opt %s --gpu-to-hsaco=chip=GFX90A:XNACK+ | diff %t -
// RUN: %inspect metadata < %t | FileCheck %s
// RUN: %hsaco-opt %s --gpu-to-hsaco | %inspect metadata | FileCheck %s --check-prefix=OWN

// CHECK: amdgcn-amd-amdhsa-{{(unknown)?}}-gfx90a:xnack+

// OWN: amdgcn-amd-amdhsa-{{(unknown)?}}-gfx90a{{$}}
gpu.module @upper [#rocdl.target<chip = "Gfx90A">] {
  llvm.func @marked() attributes {rocdl.kernel, target_cpu = "GFX90a"} {
    llvm.return
  }
}
