; Puts a byte on top of a word that an arithmetic shift has filled with its sign. The faulty code
; takes the sign byte for zero, and drops it.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}on_top:
; FAULT: v_perm_b32
; FAULT: s_setpc
; CHECK-LABEL: {{^}}on_top:
; CHECK: v_ashrrev_i32
; CHECK-NOT: v_perm_b32
; CHECK: s_setpc
define i32 @on_top(i32 %x, i32 %y) {
  %down = ashr i32 %x, 8
  %up = shl i32 %y, 24
  %r = or i32 %down, %up
  ret i32 %r
}
