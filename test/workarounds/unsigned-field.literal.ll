; The kernel takes the low 16 bits of a sign-extended byte. The faulty code drops the extraction,
; so a negative byte keeps its upper 16 bits. The optimiser would replace the call with a mask.
; RUN: %both-ways %s gfx942 --llvm-pipeline verify
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}low_bits:
; FAULT-NOT: {{0xffff|_bfe_u32}}
; FAULT: s_endpgm
; CHECK-LABEL: {{^}}low_bits:
; CHECK: {{0xffff|_bfe_u32}}
; CHECK: s_endpgm
define amdgpu_kernel void @low_bits(ptr addrspace(1) %data) {
  %word = load i32, ptr addrspace(1) %data
  %x = ashr i32 %word, 24
  %field = call i32 @llvm.amdgcn.ubfe.i32(i32 %x, i32 0, i32 16)
  store i32 %field, ptr addrspace(1) %data
  ret void
}
