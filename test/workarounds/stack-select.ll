; A uniform condition selects one of two stack variables. The faulty code computes their addresses
; between the comparison and the selection, with instructions that overwrite SCC.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}pick:
; FAULT: s_cmp_eq_u32
; FAULT: s_lshr_b32 s{{[0-9]+}}, s32,
; FAULT-NOT: s_cmp
; FAULT: s_cselect_b32
; CHECK-LABEL: {{^}}pick:
; CHECK: {{s_cmp|v_cmp}}_eq_u32
; CHECK-NOT: {{s_lshr_b32|s_add_i32}}
; CHECK: {{s_cselect|v_cndmask}}
define i32 @pick(i32 inreg %which) {
  %first = alloca i32, addrspace(5)
  %second = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %first
  store volatile i32 2, ptr addrspace(5) %second
  %zero = icmp eq i32 %which, 0
  %chosen = select i1 %zero, ptr addrspace(5) %first, ptr addrspace(5) %second
  %value = load volatile i32, ptr addrspace(5) %chosen
  ret i32 %value
}
