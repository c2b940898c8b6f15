; Multiplies by a shifted 16-bit number, whose upper half must be zero.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx803
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}scale:
; FAULT: sext(v0)
; CHECK-LABEL: {{^}}scale:
; CHECK-NOT: sext(v0)
; CHECK: v_ashrrev_i16
define i32 @scale(i16 %x, i32 %y) {
  %high = ashr i16 %x, 8
  %wide = zext i16 %high to i32
  %r = xor i32 %wide, %y
  ret i32 %r
}
