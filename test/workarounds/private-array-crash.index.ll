; Indexes a private array with one of its own elements. LLVM 22 crashes as it moves the array to
; registers: it still refers to the load of the index, which it has deleted.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-22: LLVM {{crashed|ran out of stack}}
; FAULT-23: {{^}}chase:
; CHECK-LABEL: {{^}}chase:
; CHECK-NOT: scratch_
; CHECK: global_store
; CHECK: ScratchSize: 0
define amdgpu_kernel void @chase(ptr addrspace(1) %data, i32 %i) {
  %next = alloca [8 x i32], addrspace(5)
  %all = load <8 x i32>, ptr addrspace(1) %data
  store <8 x i32> %all, ptr addrspace(5) %next
  %p = getelementptr i32, ptr addrspace(5) %next, i32 %i
  %j = load i32, ptr addrspace(5) %p
  %q = getelementptr i32, ptr addrspace(5) %next, i32 %j
  %r = load i32, ptr addrspace(5) %q
  store i32 %r, ptr addrspace(1) %data
  ret void
}
