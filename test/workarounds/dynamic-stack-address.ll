; Stores to a dynamic buffer. The faulty code takes the wave's stack pointer for a lane's address.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}buffer:
; FAULT-NOT: lshr
; FAULT: buffer_store_byte
; CHECK-LABEL: {{^}}buffer:
; CHECK: s_lshr_b32 {{.*}}, {{5|6}}
; CHECK: buffer_store_byte
define amdgpu_kernel void @buffer(i32 %n) {
  %bytes = alloca i8, i32 %n, addrspace(5)
  store volatile i8 1, ptr addrspace(5) %bytes
  ret void
}
