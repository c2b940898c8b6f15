; The quotient of two narrow numbers needs one bit more than they have.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}shorts:
; FAULT-22: v_bfe_i32 v0, v0, 0, 16
; FAULT: s_setpc
; CHECK-LABEL: {{^}}shorts:
; CHECK-NOT: v_bfe_i32 v0, v0, 0, 16{{$}}
; CHECK: s_setpc
define i32 @shorts(i32 %x, i32 %y) {
  %n = ashr i32 %x, 16
  %d = ashr i32 %y, 16
  %r = sdiv i32 %n, %d
  ret i32 %r
}

; FAULT-LABEL: {{^}}unoptimized:
; FAULT: v_trunc_f32
; FAULT: v_bfe_i32 v{{[0-9]+}}, v{{[0-9]+}}, 0, 16
; CHECK-LABEL: {{^}}unoptimized:
; CHECK: v_trunc_f32
; CHECK-NOT: v_bfe_i32 v{{[0-9]+}}, v{{[0-9]+}}, 0, 16
; CHECK: s_setpc
define i32 @unoptimized(i32 %x, i32 %y) noinline optnone {
  %n = ashr i32 %x, 16
  %d = ashr i32 %y, 16
  %r = sdiv i32 %n, %d
  ret i32 %r
}

; FAULT-LABEL: {{^}}words:
; FAULT-22: v_ashrrev_i32_e32 v1, 31, v0
; FAULT: s_setpc
; CHECK-LABEL: {{^}}words:
; CHECK-22-NOT: v_ashrrev_i32_e32 v1, 31, v0
; CHECK: s_setpc
define i64 @words(i32 %x, i32 %y) {
  %n = sext i32 %x to i64
  %d = sext i32 %y to i64
  %r = sdiv i64 %n, %d
  ret i64 %r
}
