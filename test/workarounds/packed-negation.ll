; Negates a pair of floats, which must change nothing but their signs. The faulty code adds -0.0
; to the negated pair, which quiets a signalling NaN and may flush a denormal.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1250
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}negate:
; FAULT: v_pk_add_f32 {{.*}}, 0 neg_lo:[1,1] neg_hi:[1,1]
; CHECK-LABEL: {{^}}negate:
; CHECK-NOT: v_pk_add_f32
; CHECK-COUNT-2: v_xor_b32{{.*}} 0x80000000
define amdgpu_kernel void @negate(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr addrspace(1) %data, i32 %lane
  %x = load <2 x float>, ptr addrspace(1) %at
  %r = fneg <2 x float> %x
  store <2 x float> %r, ptr addrspace(1) %at
  ret void
}

; FAULT-LABEL: {{^}}make_negative:
; FAULT: v_pk_add_f32 {{.*}}, 0 neg_lo:[1,1] neg_hi:[1,1]
; CHECK-LABEL: {{^}}make_negative:
; CHECK-NOT: v_pk_add_f32
; CHECK: global_store
define amdgpu_kernel void @make_negative(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <2 x float>, ptr addrspace(1) %data, i32 %lane
  %x = load <2 x float>, ptr addrspace(1) %at
  %size = call <2 x float> @llvm.fabs(<2 x float> %x)
  %r = fneg <2 x float> %size
  store <2 x float> %r, ptr addrspace(1) %at
  ret void
}
