; Each lane subtracts, or shifts by, its neighbour's value. The faulty code merges the move into an
; instruction with reversed operands, in which the hardware takes the wrong one from the neighbour.
; From gfx11 on, the shifts are right.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx1030
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}subtract:
; FAULT: v_subrev_{{(nc_)?}}u32_dpp
; CHECK-LABEL: {{^}}subtract:
; CHECK: v_mov_b32_dpp
define amdgpu_kernel void @subtract(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %mine
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 257, i32 15, i32 15, i1 true)
  %result = sub i32 %id, %moved
  store i32 %result, ptr addrspace(1) %mine
  ret void
}

; FAULT-LABEL: {{^}}shift:
; FAULT-gfx90a: v_lshlrev_b32_dpp
; FAULT-gfx1030: v_lshlrev_b32_dpp
; CHECK-LABEL: {{^}}shift:
; CHECK-gfx90a: v_mov_b32_dpp
; CHECK-gfx1030: v_mov_b32_dpp
define amdgpu_kernel void @shift(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %mine
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 257, i32 15, i32 15, i1 true)
  %result = shl i32 %id, %moved
  store i32 %result, ptr addrspace(1) %mine
  ret void
}
