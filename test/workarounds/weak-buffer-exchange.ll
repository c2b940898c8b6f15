; Stores whether a weak exchange in a buffer succeeded. The faulty code never compares the old
; value with the expected one, so the flag is undefined.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}exchange:
; FAULT: buffer_atomic_cmpswap
; FAULT-NOT: v_cmp_eq
; FAULT: s_endpgm
; CHECK-LABEL: {{^}}exchange:
; CHECK: buffer_atomic_cmpswap
; CHECK: v_cmp_eq_u32
; CHECK: global_store
define amdgpu_kernel void @exchange(ptr addrspace(8) %buffer, ptr addrspace(1) %out, i32 %expected) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %base = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %at = getelementptr i32, ptr addrspace(7) %base, i32 %lane
  %pair = cmpxchg weak ptr addrspace(7) %at, i32 %expected, i32 1 syncscope("agent") monotonic monotonic
  %done = extractvalue { i32, i1 } %pair, 1
  %flag = zext i1 %done to i32
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %flag, ptr addrspace(1) %to
  ret void
}
