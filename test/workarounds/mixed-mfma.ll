; An MFMA accumulates onto the result of another kind of MFMA. The faulty code issues the two back
; to back, which is safe only if they are of one kind.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx950
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}mixed:
; FAULT: v_mfma_f32_16x16x16{{_?}}f16 [[SUM:[av]\[[0-9:]+\]]],
; FAULT-NOT: s_nop
; FAULT: v_mfma_f32_16x16x16{{_?}}bf16{{.*}}, [[SUM]]{{$}}
; CHECK-LABEL: {{^}}mixed:
; CHECK: v_mfma_f32_16x16x16{{_?}}f16
; CHECK: s_nop 7
; CHECK: v_mfma_f32_16x16x16{{_?}}bf16
define amdgpu_kernel void @mixed(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr <4 x float>, ptr addrspace(1) %data, i32 %id
  %a = load <4 x half>, ptr addrspace(1) %p
  %b = bitcast <4 x half> %a to <4 x i16>
  %first = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %a, <4 x half> %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %second = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16bf16.1k(<4 x i16> %b, <4 x i16> %b, <4 x float> %first, i32 0, i32 0, i32 0)
  store <4 x float> %second, ptr addrspace(1) %p
  ret void
}
