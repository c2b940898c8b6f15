; Sums with products of small numbers that are no dot product of bytes.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}false_link:
; FAULT-22: v_dot4
; FAULT: s_setpc
; CHECK-LABEL: {{^}}false_link:
; CHECK-NOT: v_dot4
; CHECK: s_setpc
define i32 @false_link(i32 %x, i32 %y, i32 %z) {
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %low = mul i32 %a, %b
  %high = mul i32 %c, %d
  %mixed = xor i32 %high, %z
  %r = add i32 %low, %mixed
  ret i32 %r
}

; FAULT-LABEL: {{^}}ten_bits:
; FAULT: v_dot4
; CHECK-LABEL: {{^}}ten_bits:
; CHECK-NOT: v_dot4
; CHECK: s_setpc
define i32 @ten_bits(i32 %x, i32 %y, i32 %z) {
  %a = and i32 %x, 1023
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %low = mul i32 %a, %b
  %high = mul i32 %c, %d
  %part = add i32 %high, %z
  %r = add i32 %part, %low
  ret i32 %r
}

; A true one is left alone.
; FAULT-LABEL: {{^}}bytes:
; FAULT: v_dot4
; CHECK-LABEL: {{^}}bytes:
; CHECK: v_dot4
define i32 @bytes(i32 %x, i32 %y, i32 %z) {
  %a = and i32 %x, 255
  %b = and i32 %y, 255
  %c = lshr i32 %x, 24
  %d = lshr i32 %y, 24
  %low = mul i32 %a, %b
  %high = mul i32 %c, %d
  %part = add i32 %high, %z
  %r = add i32 %part, %low
  ret i32 %r
}
