; The kernels use a sum twice, and only its negation may ignore the sign of zero. The faulty code
; computes -a - b and negates that for the other user, which gets -0.0 instead of +0.0 if a is -b.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}sum:
; FAULT: v_sub_f32_e64 v{{[0-9]+}}, -
; CHECK-LABEL: {{^}}sum:
; CHECK: v_add_f32_e32
define amdgpu_kernel void @sum(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr [2 x float], ptr addrspace(1) %data, i32 %id
  %q = getelementptr float, ptr addrspace(1) %p, i32 1
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  %sum = fadd float %a, %b
  %negated = fneg nsz float %sum
  %scaled = fmul float %sum, 4.0
  store float %negated, ptr addrspace(1) %p
  store float %scaled, ptr addrspace(1) %q
  ret void
}

; FAULT-LABEL: {{^}}fused:
; FAULT: v_fma_f32 {{.*}}, -
; CHECK-LABEL: {{^}}fused:
; CHECK: v_fma{{c_f32_e32|_f32}} {{[^-]*$}}
define amdgpu_kernel void @fused(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr [2 x float], ptr addrspace(1) %data, i32 %id
  %q = getelementptr float, ptr addrspace(1) %p, i32 1
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  %sum = call float @llvm.fma.f32(float %a, float %b, float %b)
  %negated = fneg nsz float %sum
  %scaled = fmul float %sum, 4.0
  store float %negated, ptr addrspace(1) %p
  store float %scaled, ptr addrspace(1) %q
  ret void
}
