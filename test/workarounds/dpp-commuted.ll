; Each lane adds a uniform value, moved from its neighbour, to its own x. The faulty code swaps the
; operands of the merged instruction to fold that value in, so that it moves x instead.
; RUN: %both-ways %s gfx1151
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}uniform:
; FAULT: v_add_nc_u32_e64_dpp v{{[0-9]+}}, v{{[0-9]+}}, s{{[0-9]+}} clamp
; CHECK-LABEL: {{^}}uniform:
; CHECK: v_mov_b32_dpp
define amdgpu_kernel void @uniform(ptr addrspace(1) %data, i32 %step) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %mine
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %step, i32 257, i32 15, i32 15, i1 true)
  %result = call i32 @llvm.uadd.sat.i32(i32 %moved, i32 %x)
  store i32 %result, ptr addrspace(1) %mine
  ret void
}

; FAULT-LABEL: {{^}}constant:
; FAULT: v_add_nc_u32_e64_dpp v{{[0-9]+}}, v{{[0-9]+}}, 5 clamp
; CHECK-LABEL: {{^}}constant:
; CHECK: v_mov_b32_dpp
define amdgpu_kernel void @constant(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %mine
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 5, i32 257, i32 15, i32 15, i1 true)
  %result = call i32 @llvm.uadd.sat.i32(i32 %moved, i32 %x)
  store i32 %result, ptr addrspace(1) %mine
  ret void
}
