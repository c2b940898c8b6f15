; Each lane combines its neighbour's value with a scalar. The faulty code merges the move into the
; arithmetic, although these chips allow only a VGPR as the second source of a DPP instruction.
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1103
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}register:
; FAULT: v_fma_f32_e64_dpp v{{[0-9]+}}, v{{[0-9]+}}, s{{[0-9]+}}, 1.0
; CHECK-LABEL: {{^}}register:
; CHECK: v_mov_b32_dpp
define amdgpu_kernel void @register(ptr addrspace(1) %data, float %scale) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr float, ptr addrspace(1) %data, i32 %id
  %x = load float, ptr addrspace(1) %mine
  %moved = call float @llvm.amdgcn.update.dpp.f32(float poison, float %x, i32 257, i32 15, i32 15, i1 true)
  %result = call float @llvm.fma.f32(float %moved, float %scale, float 1.0)
  store float %result, ptr addrspace(1) %mine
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
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 257, i32 15, i32 15, i1 true)
  %result = call i32 @llvm.uadd.sat.i32(i32 %moved, i32 5)
  store i32 %result, ptr addrspace(1) %mine
  ret void
}
