// Work-group sizes that no launch could have.
// RUN: %verify{chip=gfx942}

gpu.module @sizes {
  // expected-error @below {{kernel 'product' asks for work-groups of 2048 work-items, but the limit is 1024}}
  llvm.func @product() attributes {rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 32, 32, 2>} {
    llvm.return
  }
  // expected-error @below {{1025 work-items, but the limit is 1024}}
  llvm.func @maximum() attributes {rocdl.kernel, rocdl.max_flat_work_group_size = 1025 : i32} {
    llvm.return
  }
  // expected-error @below {{three sizes above zero}}
  llvm.func @zero() attributes {rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 64, 0, 1>} {
    llvm.return
  }
  // expected-error @below {{requires work-groups of 128 work-items, but states a range of 1 to 64}}
  llvm.func @clash() attributes {rocdl.kernel, gpu.known_block_size = array<i32: 128, 1, 1>, rocdl.flat_work_group_size = "1,64"} {
    llvm.return
  }
  // expected-error @below {{range '256,64', which must be MIN,MAX}}
  llvm.func @backwards() attributes {rocdl.kernel, rocdl.flat_work_group_size = "256,64"} {
    llvm.return
  }
  llvm.func @largest() attributes {rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 16, 16, 4>} {
    llvm.return
  }
}
