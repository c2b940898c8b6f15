; Computes `(a & b & c) | ((a & b) ^ b)`, whose table is 0x8c. The faulty code has the table 0xac.
; RUN: %both-ways %s gfx950
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}twice:
; FAULT: v_bitop3_b32 {{.*}} bitop3:0xac
; CHECK-LABEL: {{^}}twice:
; CHECK-NOT: bitop3:0xac
; CHECK: s_setpc
define i32 @twice(i32 %c) {
  %a = mul i32 %c, 1000003
  %b = mul i32 %c, 777777
  %both = and i32 %a, %b
  %left = and i32 %c, %both
  %right = xor i32 %b, %both
  %r = or i32 %left, %right
  ret i32 %r
}
