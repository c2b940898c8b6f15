; Replaces one of two lanes. In the faulty code, one test of the index's bit chooses for both.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}replace:
; FAULT: s_bitcmp0_b32
; FAULT-NOT: s_{{(bit)?}}cmp
; FAULT: s_endpgm
; CHECK-LABEL: {{^}}replace:
; CHECK-COUNT-2: s_{{(bit)?}}cmp
define amdgpu_kernel void @replace(ptr addrspace(1) %out, <2 x i64> %pair, i64 %x, i32 %n) {
  %index = and i32 %n, 1
  %new = insertelement <2 x i64> %pair, i64 %x, i32 %index
  store <2 x i64> %new, ptr addrspace(1) %out
  ret void
}
