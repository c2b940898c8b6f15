; Divides 24-bit numbers. The faulty code truncates an f32 quotient, and the right code estimates
; with integers. Smaller numbers keep the quick way.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx942 -O0
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}signed:
; FAULT-22: v_trunc_f32
; FAULT: s_setpc
; CHECK-LABEL: {{^}}signed:
; CHECK-NOT: v_trunc_f32
; CHECK: v_mul_hi_u32
define i32 @signed(i32 %x, i16 %y) {
  %n = ashr i32 %x, 8
  %d = sext i16 %y to i32
  %r = srem i32 %n, %d
  ret i32 %r
}

; FAULT-LABEL: {{^}}unoptimized:
; FAULT: v_trunc_f32
; CHECK-LABEL: {{^}}unoptimized:
; CHECK-NOT: v_trunc_f32
; CHECK: v_mul_hi_u32
define i32 @unoptimized(i32 %x, i8 %y) noinline optnone {
  %n = lshr i32 %x, 9
  %d = zext i8 %y to i32
  %r = udiv i32 %n, %d
  ret i32 %r
}

; FAULT-LABEL: {{^}}small:
; FAULT: v_trunc_f32
; CHECK-LABEL: {{^}}small:
; CHECK: v_trunc_f32
define i32 @small(i32 %x, i8 %y) {
  %n = lshr i32 %x, 10
  %d = zext i8 %y to i32
  %r = udiv i32 %n, %d
  ret i32 %r
}
