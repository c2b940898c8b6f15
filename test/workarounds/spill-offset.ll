; Six registers are spilled just below offset 4096 of the frame, in two parts. In the faulty code,
; the offset of the second part overflows its 13 bits and wraps to a negative one.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}kernel:
; FAULT: scratch_store_{{dwordx2|b64}} off, {{.*}} offset:-409{{[26]}}
; FAULT: scratch_load_{{dwordx2|b64}} {{.*}} offset:-409{{[26]}}
; CHECK-LABEL: {{^}}kernel:
; CHECK-NOT: offset:-
; CHECK: Folded Spill
; CHECK-NOT: offset:-
; CHECK: s_endpgm
define amdgpu_kernel void @kernel() "amdgpu-num-vgpr"="32" "amdgpu-agpr-alloc"="0" {
  %frame = alloca [4080 x i8], align 4, addrspace(5)
  call void asm sideeffect "", "s"(ptr addrspace(5) %frame)
  %value = call <6 x i32> asm sideeffect "", "=v"()
  call void asm sideeffect "", "~{v[0:31]},~{v[32:63]}"()
  call void asm sideeffect "", "v"(<6 x i32> %value)
  ret void
}
