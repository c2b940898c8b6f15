; Allocates `n` bytes. The back end multiplies by the wave size, so right code divides first.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}buffer:
; FAULT-NOT: s_lshr_b32
; FAULT: s_lshl_b32 {{.*}}, {{5|6}}
; CHECK-LABEL: {{^}}buffer:
; CHECK-22: s_lshr_b32 {{.*}}, {{5|6}}
; CHECK-23-NOT: lshl
; CHECK: s_endpgm
define amdgpu_kernel void @buffer(i32 %n) {
  %bytes = alloca i8, i32 %n, align 64, addrspace(5)
  store volatile i8 1, ptr addrspace(5) %bytes
  ret void
}
