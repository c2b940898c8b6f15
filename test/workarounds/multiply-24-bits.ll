; Adds the product of a 24-bit field to 64 bits. The faulty code has lost the mask.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}field:
; FAULT-NOT: 0xffffff
; FAULT: {{v_mad_u64_u32|v_mul_hi_u32_u24}}
; CHECK-LABEL: {{^}}field:
; CHECK: 0xffffff
; CHECK-NOT: _u24
; CHECK: s_setpc
define i64 @field(i32 %x, i32 %y, i64 %z) {
  %a = and i32 %x, 16777215
  %b = lshr i32 %y, 20
  %wide_a = zext i32 %a to i64
  %wide_b = zext i32 %b to i64
  %product = mul i64 %wide_a, %wide_b
  %r = add i64 %product, %z
  ret i64 %r
}
