; Each iteration ends with a load straight into LDS, which the release fence of the next iteration
; must wait for. The faulty code reaches the barrier with the load still pending.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

@shared = internal addrspace(3) global [64 x i32] poison

; FAULT-LABEL: {{^}}kernel:
; FAULT: Loop Header
; FAULT-NOT: vmcnt
; FAULT: s_barrier
; CHECK-LABEL: {{^}}kernel:
; CHECK: Loop Header
; CHECK-NOT: s_barrier
; CHECK: s_waitcnt vmcnt(0)
; CHECK: s_barrier
define amdgpu_kernel void @kernel(ptr addrspace(1) %data, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  br label %loop
loop:
  %i = phi i32 [ %count, %entry ], [ %next, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %mine, ptr addrspace(3) @shared, i32 4, i32 0, i32 0)
  %next = lshr i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
