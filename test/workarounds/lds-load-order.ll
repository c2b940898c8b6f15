; Writes global memory and then loads the same words to LDS. The faulty code loads them first.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [64 x i32] poison

; FAULT-LABEL: {{^}}global:
; FAULT: {{global_load_lds_dword|global_load_dword .* lds}}
; FAULT: global_store_dword
; CHECK-LABEL: {{^}}global:
; CHECK: global_store_dword
; CHECK: {{global_load_lds_dword|global_load_dword .* lds}}
define amdgpu_kernel void @global(ptr addrspace(1) %data, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
  %at = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %x = load i32, ptr addrspace(1) %from
  %square = mul i32 %x, %x
  store i32 %square, ptr addrspace(1) %at
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %at, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  ret void
}

; FAULT-LABEL: {{^}}buffer:
; FAULT: buffer_load_dword {{.*}} lds
; FAULT: buffer_store_dword
; CHECK-LABEL: {{^}}buffer:
; CHECK: buffer_store_dword
; CHECK: buffer_load_dword {{.*}} lds
define amdgpu_kernel void @buffer(ptr addrspace(8) %data, ptr addrspace(1) %in) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %lane
  %at = shl i32 %lane, 2
  %x = load i32, ptr addrspace(1) %from
  call void @llvm.amdgcn.raw.ptr.buffer.store(i32 %x, ptr addrspace(8) %data, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %data, ptr addrspace(3) @tile, i32 4, i32 %at, i32 0, i32 0, i32 0)
  ret void
}
