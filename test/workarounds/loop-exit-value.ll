; The lanes leave the loop in different iterations, each with a 64-bit value whose low word is the
; uniform counter. After the loop, the faulty code reads that word from the counter's SGPR, so that
; every lane gets the value of the last lane to leave.
; RUN: %both-ways %s gfx900
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}kernel:
; FAULT: s_mul_i32 [[COUNTER:s[0-9]+]], [[COUNTER]], 3
; FAULT: s_cbranch_execnz
; FAULT: v_xor_b32_e32 v{{[0-9]+}}, [[COUNTER]], v
; CHECK-LABEL: {{^}}kernel:
; CHECK: s_cbranch_execnz
; CHECK-COUNT-2: v_xor_b32_e32 v{{[0-9]+}}, v{{[0-9]+}}, v
define amdgpu_kernel void @kernel(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %limit = load i64, ptr addrspace(1) %mine
  %high = shl i64 %limit, 32
  br label %loop
loop:
  %counter = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %counter, 3
  %low = zext i32 %next to i64
  %packed = or i64 %high, %low
  %done = icmp ugt i64 %packed, %limit
  br i1 %done, label %exit, label %loop
exit:
  %result = xor i64 %packed, %limit
  store i64 %result, ptr addrspace(1) %mine
  ret void
}
