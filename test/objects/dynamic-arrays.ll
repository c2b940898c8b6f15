; All dynamic arrays start at one address, so a store to one is seen through another.
; RUN: %compile %s --chip gfx942 --emit llvm | FileCheck %s
; CHECK: store i32 2, ptr addrspace(1) %out

@words = external addrspace(3) global [0 x i32], align 4
@bytes = internal addrspace(3) global [0 x i8] undef

define amdgpu_kernel void @overlap(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(3) @words
  store i32 2, ptr addrspace(3) @bytes
  %seen = load i32, ptr addrspace(3) @words
  store i32 %seen, ptr addrspace(1) %out
  ret void
}
