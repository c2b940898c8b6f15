; A release must wait for its write-back of the L2 cache before it publishes the flag. The faulty
; code drops that wait when no other access is pending, as after a volatile store.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}release_store:
; FAULT: buffer_wbl2
; FAULT-NOT: vmcnt(0)
; FAULT: global_store_dword
; CHECK-LABEL: {{^}}release_store:
; CHECK: buffer_wbl2
; CHECK-NOT: global_store_dword
; CHECK: s_waitcnt vmcnt(0)
; CHECK-NOT: buffer_wbl2
; CHECK: global_store_dword
define amdgpu_kernel void @release_store(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store volatile i32 7, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; FAULT-LABEL: {{^}}release_fence:
; FAULT: buffer_wbl2
; FAULT-NOT: vmcnt(0)
; FAULT: global_store_dword
; CHECK-LABEL: {{^}}release_fence:
; CHECK: buffer_wbl2
; CHECK-NOT: global_store_dword
; CHECK: s_waitcnt vmcnt(0)
; CHECK: global_store_dword
define amdgpu_kernel void @release_fence(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store volatile i32 7, ptr addrspace(1) %data
  fence release
  store atomic i32 1, ptr addrspace(1) %flag monotonic, align 4
  ret void
}

; On gfx90a, agent scope needs no write-back.
; FAULT-LABEL: {{^}}agent_exchange:
; FAULT-gfx942: buffer_wbl2
; FAULT-gfx942-NOT: vmcnt(0)
; FAULT: global_atomic_swap
; CHECK-LABEL: {{^}}agent_exchange:
; CHECK-gfx942: buffer_wbl2
; CHECK-gfx942-NOT: global_atomic_swap
; CHECK-gfx942: s_waitcnt vmcnt(0)
; CHECK-NOT: buffer_wbl2
; CHECK: global_atomic_swap
; CHECK: buffer_{{inv|wbinvl1}}
define amdgpu_kernel void @agent_exchange(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store volatile i32 7, ptr addrspace(1) %data
  %old = atomicrmw xchg ptr addrspace(1) %flag, i32 1 syncscope("agent") acq_rel
  store i32 %old, ptr addrspace(1) %data
  ret void
}
