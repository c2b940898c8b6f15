; A vector is stored, changed and stored again. The faulty code overwrites a register of the first
; store in the very next instruction, before the store has read it.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx950
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}four_words:
; FAULT: buffer_store_dwordx4 v{{\[}}[[FIRST:[0-9]+]]:{{.*}}, s{{[0-9]+}} offen
; FAULT-NEXT: v_mov_b32_e32 v[[FIRST]],
; CHECK-LABEL: {{^}}four_words:
; CHECK: buffer_store_dwordx4
; CHECK-NOT: v_mov_b32
; CHECK: s_nop
; CHECK: buffer_store_dwordx4
define amdgpu_kernel void @four_words(ptr addrspace(8) %buffer, i32 %first, i32 %second) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %id, 4
  %data = call <4 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v4i32(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32> %data, ptr addrspace(8) %buffer, i32 %offset, i32 %first, i32 0)
  %changed = insertelement <4 x i32> %data, i32 7, i32 0
  call void @llvm.amdgcn.raw.ptr.buffer.store.v4i32(<4 x i32> %changed, ptr addrspace(8) %buffer, i32 %offset, i32 %second, i32 0)
  ret void
}

; FAULT-LABEL: {{^}}three_words:
; FAULT: buffer_store_dwordx3 v{{\[}}[[FIRST:[0-9]+]]:{{.*}}, s{{[0-9]+}} offen
; FAULT-NEXT: v_mov_b32_e32 v[[FIRST]],
; CHECK-LABEL: {{^}}three_words:
; CHECK: buffer_store_dwordx3
; CHECK-NOT: v_mov_b32
; CHECK: s_nop
; CHECK: buffer_store_dwordx3
define amdgpu_kernel void @three_words(ptr addrspace(8) %buffer, i32 %first, i32 %second) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %id, 4
  %data = call <3 x i32> @llvm.amdgcn.raw.ptr.buffer.load.v3i32(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.v3i32(<3 x i32> %data, ptr addrspace(8) %buffer, i32 %offset, i32 %first, i32 0)
  %changed = insertelement <3 x i32> %data, i32 7, i32 0
  call void @llvm.amdgcn.raw.ptr.buffer.store.v3i32(<3 x i32> %changed, ptr addrspace(8) %buffer, i32 %offset, i32 %second, i32 0)
  ret void
}
