; The kernels sum two products of halves in float. The faulty code uses v_dot2, which on gfx90a
; takes denormal halves for zero.
; At -O2, the vectoriser packs the products of the second kernel, which avoids the fault.
; RUN: %both-ways %s gfx90a -O1
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}fused:
; FAULT: v_dot2{{.*}}_f32_f16
; CHECK-LABEL: {{^}}fused:
; CHECK-NOT: v_dot2
; CHECK: s_endpgm
define amdgpu_kernel void @fused(ptr addrspace(1) %data, <2 x half> %b, float %start) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x half>, ptr addrspace(1) %data, i32 %id
  %a = load <2 x half>, ptr addrspace(1) %p
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %first = call contract float @llvm.fma.f32(float %x0, float %y0, float %start)
  %sum = call contract float @llvm.fma.f32(float %x1, float %y1, float %first)
  store float %sum, ptr addrspace(1) %p
  ret void
}

; FAULT-LABEL: {{^}}separate:
; FAULT: v_dot2{{.*}}_f32_f16
; CHECK-LABEL: {{^}}separate:
; CHECK-NOT: v_dot2
; CHECK: s_endpgm
define amdgpu_kernel void @separate(ptr addrspace(1) %data, <2 x half> %b, float %start) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x half>, ptr addrspace(1) %data, i32 %id
  %a = load <2 x half>, ptr addrspace(1) %p
  %a0 = extractelement <2 x half> %a, i32 0
  %b0 = extractelement <2 x half> %b, i32 0
  %a1 = extractelement <2 x half> %a, i32 1
  %b1 = extractelement <2 x half> %b, i32 1
  %x0 = fpext half %a0 to float
  %y0 = fpext half %b0 to float
  %x1 = fpext half %a1 to float
  %y1 = fpext half %b1 to float
  %product0 = fmul contract float %x0, %y0
  %product1 = fmul contract float %x1, %y1
  %first = fadd contract float %product0, %start
  %sum = fadd contract float %product1, %first
  store float %sum, ptr addrspace(1) %p
  ret void
}
