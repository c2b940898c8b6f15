; Each iteration ends with an access, which the release fence of the next iteration must wait for.
; The faulty code has no wait there, because nothing is pending when the loop is entered.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx1030
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [1024 x i32] poison

; FAULT-LABEL: {{^}}lds_store:
; FAULT: Loop Header
; FAULT-NOT: {{lgkmcnt|dscnt}}
; FAULT: s_barrier
; CHECK-LABEL: {{^}}lds_store:
; CHECK: Loop Header
; CHECK-NOT: s_barrier
; CHECK: {{lgkmcnt\(0\)|dscnt 0x0}}
; CHECK: s_barrier
define amdgpu_kernel void @lds_store() {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %other = xor i32 %id, 64
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %other
  br label %loop
loop:
  %i = phi i32 [ %group, %entry ], [ %next, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %value = load i32, ptr addrspace(3) %theirs
  %sum = add i32 %value, %i
  store i32 %sum, ptr addrspace(3) %mine
  %next = lshr i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; FAULT-LABEL: {{^}}global_store:
; FAULT: Loop Header
; FAULT-NOT: {{vmcnt|vscnt|storecnt}}
; FAULT: s_barrier
; CHECK-LABEL: {{^}}global_store:
; CHECK: Loop Header
; CHECK-NOT: s_barrier
; CHECK-gfx90a: s_waitcnt vmcnt(0)
; CHECK-gfx1030: s_waitcnt_vscnt null, 0x0
; CHECK-gfx1100: s_waitcnt_vscnt null, 0x0
; CHECK-gfx1201: s_wait_storecnt{{(_dscnt)?}} 0x0
; CHECK: s_barrier
define amdgpu_kernel void @global_store(ptr addrspace(1) %data, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  br label %loop
loop:
  %i = phi i32 [ %count, %entry ], [ %next, %loop ]
  fence syncscope("agent") release
  call void @llvm.amdgcn.s.barrier()
  store i32 %i, ptr addrspace(1) %mine
  %next = lshr i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; FAULT-LABEL: {{^}}global_load:
; FAULT: Loop Header
; FAULT-NOT: {{vmcnt|loadcnt}}
; FAULT: s_barrier
; CHECK-LABEL: {{^}}global_load:
; CHECK: Loop Header
; CHECK-NOT: s_barrier
; CHECK: {{vmcnt\(0\)|loadcnt(_dscnt)? 0x0}}
; CHECK: s_barrier
define amdgpu_kernel void @global_load(ptr addrspace(1) %data, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  br label %loop
loop:
  %i = phi i32 [ %count, %entry ], [ %next, %loop ]
  %last = phi i32 [ 0, %entry ], [ %value, %loop ]
  fence syncscope("agent") release
  call void @llvm.amdgcn.s.barrier()
  %place = getelementptr i32, ptr addrspace(1) %mine, i32 %i
  store i32 %last, ptr addrspace(3) @shared
  %value = load i32, ptr addrspace(1) %place
  %next = lshr i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  store i32 %value, ptr addrspace(1) %data
  ret void
}
