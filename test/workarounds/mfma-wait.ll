; The result of a 16-pass MFMA needs 20 wait states on gfx950. If other instructions happen to
; supply exactly 19, the faulty code adds none.
; RUN: %both-ways %s gfx950
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}nineteen:
; FAULT: v_mfma_f32_32x32x4_2b_f16
; FAULT-NEXT: sched_barrier
; FAULT-NEXT: s_nop 7
; FAULT-NEXT: s_nop 7
; FAULT-NEXT: s_nop 2
; FAULT-NEXT: sched_barrier
; FAULT-NEXT: global_store_dword
; CHECK-LABEL: {{^}}nineteen:
; CHECK: v_mfma_f32_32x32x4_2b_f16
; CHECK: s_nop 0
; CHECK: global_store_dword
define amdgpu_kernel void @nineteen(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %a = load <4 x half>, ptr addrspace(1) %p
  %product = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> %a, <4 x half> %a, <32 x float> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.nop(i16 7)
  call void @llvm.amdgcn.s.nop(i16 7)
  call void @llvm.amdgcn.s.nop(i16 2)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %element = extractelement <32 x float> %product, i32 0
  store float %element, ptr addrspace(1) %p
  ret void
}
