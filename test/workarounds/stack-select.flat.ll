; A uniform condition selects one of two stack variables, on chips with flat scratch. LLVM 22 adds
; the offset of one to the frame's base between the comparison and the selection, overwriting SCC.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}pick:
; FAULT-22: s_cmp_eq_u32
; FAULT-22: s_add_i32 s{{[0-9]+}}, s32,
; FAULT-22-NOT: s_cmp
; FAULT-22: s_cselect_b32
; CHECK-LABEL: {{^}}pick:
; CHECK: {{s_cmp|v_cmp}}_eq_u32
; CHECK-NOT: s_add_i32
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

; FAULT-LABEL: {{^}}with_frame_pointer:
; FAULT-22: s_cmp_eq_u32
; FAULT-22: s_add_i32 s{{[0-9]+}}, s33,
; FAULT-22-NOT: s_cmp
; FAULT-22: s_cselect_b32
; CHECK-LABEL: {{^}}with_frame_pointer:
; CHECK: {{s_cmp|v_cmp}}_eq_u32
; CHECK-NOT: s_add_i32
; CHECK: {{s_cselect|v_cndmask}}
define amdgpu_kernel void @with_frame_pointer(ptr addrspace(1) %out, i32 %which) "frame-pointer"="all" {
  %first = alloca i32, addrspace(5)
  %second = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %first
  store volatile i32 2, ptr addrspace(5) %second
  %zero = icmp eq i32 %which, 0
  %chosen = select i1 %zero, ptr addrspace(5) %first, ptr addrspace(5) %second
  %value = load volatile i32, ptr addrspace(5) %chosen
  store i32 %value, ptr addrspace(1) %out
  ret void
}
