; A saturating subtraction in LDS or flat memory becomes a compare-and-swap loop.
; RUN: %both-ways %s gfx1030
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT: error: cannot compile
; CHECK-LABEL: {{^}}take:
; CHECK: ds_cmpst
; CHECK: flat_atomic_cmpswap
; CHECK: global_atomic_csub
define amdgpu_kernel void @take(ptr addrspace(3) %near, ptr addrspace(1) %far, i32 %n) {
  %a = atomicrmw usub_sat ptr addrspace(3) %near, i32 %n seq_cst
  %any = call ptr asm "", "=v"()
  %b = atomicrmw usub_sat ptr %any, i32 %a syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %c = atomicrmw usub_sat ptr addrspace(1) %far, i32 %b syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  store i32 %c, ptr addrspace(3) %near
  ret void
}
