; The kernel takes the low 16 bits of a sign-extended byte. The faulty code drops the extraction,
; so a negative byte keeps its upper 16 bits. The optimiser would replace a literal offset with a
; mask; the address of the only LDS variable is a zero that only the back end knows.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

@first = internal addrspace(3) global i32 poison

; FAULT-LABEL: {{^}}low_bits:
; FAULT-NOT: {{0xffff|_bfe_u32}}
; FAULT: s_endpgm
; CHECK-LABEL: {{^}}low_bits:
; CHECK: {{0xffff|_bfe_u32}}
; CHECK: s_endpgm
define amdgpu_kernel void @low_bits(ptr addrspace(1) %data) {
  %word = load i32, ptr addrspace(1) %data
  %x = ashr i32 %word, 24
  %offset = ptrtoint ptr addrspace(3) @first to i32
  %field = call i32 @llvm.amdgcn.ubfe.i32(i32 %x, i32 %offset, i32 16)
  store i32 %field, ptr addrspace(1) %data
  ret void
}
