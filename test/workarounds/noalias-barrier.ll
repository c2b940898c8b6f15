; Each work-item reads its own word again, after a helper with a barrier, during which its neighbour
; wrote there. The faulty code uses the value from before.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100 -O1
target triple = "amdgcn-amd-amdhsa"

define internal void @wait() noinline {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

; FAULT-LABEL: {{^}}exchange:
; FAULT-NOT: global_load
; FAULT: s_endpgm
; CHECK-LABEL: {{^}}exchange:
; CHECK: global_store
; CHECK: s_swappc
; CHECK: s_swappc
; CHECK: global_load
define amdgpu_kernel void @exchange(ptr addrspace(1) noalias %data, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [2 x i32], ptr addrspace(1) %data, i32 %id
  %theirs = getelementptr i32, ptr addrspace(1) %mine, i32 2
  store i32 %id, ptr addrspace(1) %mine
  call void @wait()
  store i32 0, ptr addrspace(1) %theirs
  call void @wait()
  %seen = load i32, ptr addrspace(1) %mine
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %seen, ptr addrspace(1) %result
  ret void
}

; LLVM 23 does the same with barriers in the kernel itself.
; FAULT-LABEL: {{^}}in_place:
; FAULT-23-NOT: global_load
; FAULT: s_endpgm
; CHECK-LABEL: {{^}}in_place:
; CHECK: s_barrier
; CHECK: global_load
define amdgpu_kernel void @in_place(ptr addrspace(1) noalias %data, ptr addrspace(1) noalias %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [2 x i32], ptr addrspace(1) %data, i32 %id
  %theirs = getelementptr i32, ptr addrspace(1) %mine, i32 2
  store i32 %id, ptr addrspace(1) %mine
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store i32 0, ptr addrspace(1) %theirs
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %seen = load i32, ptr addrspace(1) %mine
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %seen, ptr addrspace(1) %result
  ret void
}
