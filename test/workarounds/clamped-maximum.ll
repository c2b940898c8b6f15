; The kernels clamp to [0, 1] the maximum of x and |x|, or of a pair x and its reverse. The faulty
; code drops the maximum and clamps x.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}absolute:
; FAULT: v_add_f32_e64 {{.*}} clamp
; CHECK-LABEL: {{^}}absolute:
; CHECK: v_max_f32_e64 {{.*}} clamp
define amdgpu_kernel void @absolute(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %a = load float, ptr addrspace(1) %p
  %x = fadd float %a, 2.0
  %other = call float @llvm.fabs.f32(float %x)
  %larger = call float @llvm.maxnum.f32(float %x, float %other)
  %above = call float @llvm.maxnum.f32(float %larger, float 0.0)
  %within = call float @llvm.minnum.f32(float %above, float 1.0)
  store float %within, ptr addrspace(1) %p
  ret void
}

; FAULT-LABEL: {{^}}swapped:
; FAULT: v_pk_add_f16 {{.*}} clamp
; CHECK-LABEL: {{^}}swapped:
; CHECK: v_pk_max_f16 {{.*}} clamp
define amdgpu_kernel void @swapped(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <2 x half>, ptr addrspace(1) %data, i32 %id
  %a = load <2 x half>, ptr addrspace(1) %p
  %x = fadd nnan <2 x half> %a, splat (half 2.0)
  %other = shufflevector <2 x half> %x, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  %larger = call nnan <2 x half> @llvm.maxnum.v2f16(<2 x half> %x, <2 x half> %other)
  %above = call nnan <2 x half> @llvm.maxnum.v2f16(<2 x half> %larger, <2 x half> zeroinitializer)
  %within = call nnan <2 x half> @llvm.minnum.v2f16(<2 x half> %above, <2 x half> splat (half 1.0))
  store <2 x half> %within, ptr addrspace(1) %p
  ret void
}
