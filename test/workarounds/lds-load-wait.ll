; Loads two tiles to LDS and adds the words that lane 5 brought. The faulty code takes each load to
; write only the first word of its tile, and reads LDS before the data has arrived.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

@left = internal addrspace(3) global [64 x i32] poison
@right = internal addrspace(3) global [64 x i32] poison

; FAULT-LABEL: {{^}}sum:
; FAULT-NOT: vmcnt
; FAULT: ds_read
; CHECK-LABEL: {{^}}sum:
; CHECK-NOT: ds_read
; CHECK: s_waitcnt vmcnt
; CHECK: ds_read
define amdgpu_kernel void @sum(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from.a = getelementptr i32, ptr addrspace(1) %a, i32 %lane
  %from.b = getelementptr i32, ptr addrspace(1) %b, i32 %lane
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from.a, ptr addrspace(3) @left, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from.b, ptr addrspace(3) @right, i32 4, i32 0, i32 0)
  %x = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @left, i32 5)
  %y = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @right, i32 5)
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %from.a
  ret void
}
