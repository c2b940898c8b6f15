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

; CHECK-LABEL: {{^}}shifted_factor:
; CHECK-NOT: v_dot4
; CHECK: s_setpc
define i16 @shifted_factor(i8 %x, i8 %y, i8 %z) {
  %a = zext i8 %x to i16
  %b = zext i8 %y to i16
  %c = zext i8 %z to i16
  %twice = shl i16 %a, 1
  %first = mul i16 %twice, %b
  %second = mul i16 %c, %c
  %r = add i16 %second, %first
  ret i16 %r
}

; The copy that hides the first product must not be a link either.
; CHECK-LABEL: {{^}}product_of_product:
; CHECK-NOT: v_dot4
; CHECK: s_setpc
define i32 @product_of_product(i8 %x, i8 %y, i8 %z) {
  %a = zext i8 %x to i32
  %b = zext i8 %y to i32
  %c = zext i8 %z to i32
  %first = mul i32 %a, %b
  %low = and i32 %first, 255
  %second = mul i32 %low, %c
  %r = add i32 %second, %first
  ret i32 %r
}
