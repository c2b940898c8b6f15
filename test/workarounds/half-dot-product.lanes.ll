; The kernel sums the products of elements i and j of two vectors. The faulty code uses v_dot2,
; which takes elements 0 and 1 even if i equals j.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}chosen:
; FAULT: v_dot2{{.*}}_f32_f16
; CHECK-LABEL: {{^}}chosen:
; CHECK-NOT: v_dot2
; CHECK: s_endpgm
define amdgpu_kernel void @chosen(ptr addrspace(1) %data, <2 x half> %b, float %start, i32 %i, i32 %j) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x half>, ptr addrspace(1) %data, i32 %id
  %a = load <2 x half>, ptr addrspace(1) %p
  %a0 = extractelement <2 x half> %a, i32 %i
  %b0 = extractelement <2 x half> %b, i32 %i
  %a1 = extractelement <2 x half> %a, i32 %j
  %b1 = extractelement <2 x half> %b, i32 %j
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %first = call contract float @llvm.fma.f32(float %x0, float %y0, float %start)
  %sum = call contract float @llvm.fma.f32(float %x1, float %y1, float %first)
  store float %sum, ptr addrspace(1) %p
  ret void
}
