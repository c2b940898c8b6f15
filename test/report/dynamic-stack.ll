; Version 4 has no key for a dynamic stack in its metadata, so `inspect` reads the descriptor.
; RUN: for version in 4 5; do \
; RUN:   mlir-hsaco %s --chip gfx942 --code-object-version $version -q -o %t \
; RUN:   && mlir-hsaco inspect %t --json | FileCheck %s || exit 1; done
; CHECK: dynamic_stack": true
; CHECK: dynamic_stack": false

define amdgpu_kernel void @growing(i32 %size) {
  %array = alloca i8, i32 %size, addrspace(5)
  store volatile i8 0, ptr addrspace(5) %array
  ret void
}

define amdgpu_kernel void @idle() { ret void }
