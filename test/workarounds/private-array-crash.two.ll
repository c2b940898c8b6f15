; Indexes a private array with an element of another. LLVM 22 crashes as it moves the arrays to
; registers: it still refers to the load of the index, which it has deleted.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-22: LLVM {{crashed|ran out of stack}}
; FAULT-23: {{^}}look_up:
; CHECK-LABEL: {{^}}look_up:
; CHECK-NOT: scratch_
; CHECK: global_store
; CHECK: ScratchSize: 0
define amdgpu_kernel void @look_up(ptr addrspace(1) %data, i32 %i) {
  %order = alloca [8 x i32], addrspace(5)
  %table = alloca [8 x i32], addrspace(5)
  %all = load <8 x i32>, ptr addrspace(1) %data
  %sq = mul <8 x i32> %all, %all
  store <8 x i32> %all, ptr addrspace(5) %order
  store <8 x i32> %sq, ptr addrspace(5) %table
  %p = getelementptr i32, ptr addrspace(5) %order, i32 %i
  %j = load i32, ptr addrspace(5) %p
  %wide = sext i32 %j to i64
  %q = getelementptr i32, ptr addrspace(5) %table, i64 %wide
  %r = load i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %data
  ret void
}
