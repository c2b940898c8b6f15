; A uniform select and a branch share a comparison of floats. The faulty code has no instruction that
; sets SCC for the select.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx90a
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}rank:
; FAULT: v_cmp_{{.*}}_f32_e32 vcc
; FAULT-NOT: s_and_b64
; FAULT: s_cselect_b32
; CHECK-LABEL: {{^}}rank:
; CHECK: v_cmp_{{.*}}_f32
; CHECK: s_and_b64
; CHECK: s_cselect_b32
define amdgpu_kernel void @rank(ptr addrspace(1) %data, float %limit, i32 %high, i32 %low) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %place = getelementptr float, ptr addrspace(1) %data, i32 %i
  %x = load float, ptr addrspace(1) %place
  %above = fcmp ogt float %x, %limit
  %rank = select i1 %above, i32 %high, i32 %low
  store i32 %rank, ptr addrspace(1) %place
  br i1 %above, label %latch, label %note
note:
  store i32 %i, ptr addrspace(1) %data
  br label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %high
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
