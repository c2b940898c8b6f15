// A required work-group size raises the default maximum, for its own kernel alone.
// RUN: %hsaco-opt %s --gpu-to-hsaco=chip=gfx90a | %inspect metadata | FileCheck %s

gpu.module @sizes {
  // CHECK: .max_flat_workgroup_size: 768
  // CHECK-NEXT: .name: required
  llvm.func @required() attributes {rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 16, 16, 3>} {
    llvm.return
  }
  // CHECK: .max_flat_workgroup_size: 1024
  // CHECK-NEXT: .name: known
  llvm.func @known() attributes {rocdl.kernel, gpu.known_block_size = array<i32: 32, 32, 1>} {
    llvm.return
  }
  // CHECK: .max_flat_workgroup_size: 1024
  // CHECK-NEXT: .name: silent
  llvm.func @silent() attributes {rocdl.kernel} {
    llvm.return
  }
}
