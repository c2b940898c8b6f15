; The kernels raise x to a constant power and are optimised for size. The faulty code computes
; exp2(n * log2(x)), which is NaN for a negative x.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}odd:
; FAULT: v_log_f32
; CHECK-LABEL: {{^}}odd:
; CHECK-NOT: v_log_f32
; CHECK: s_endpgm
define amdgpu_kernel void @odd(ptr addrspace(1) %data) optsize {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %x = load float, ptr addrspace(1) %p
  %power = call float @llvm.powi.f32.i32(float %x, i32 15)
  store float %power, ptr addrspace(1) %p
  ret void
}

; FAULT-LABEL: {{^}}reciprocal:
; FAULT: v_log_f32
; CHECK-LABEL: {{^}}reciprocal:
; CHECK-NOT: v_log_f32
; CHECK: s_endpgm
define amdgpu_kernel void @reciprocal(ptr addrspace(1) %data) minsize {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %x = load float, ptr addrspace(1) %p
  %power = call float @llvm.powi.f32.i32(float %x, i32 -64)
  store float %power, ptr addrspace(1) %p
  ret void
}
