; Keeps what is below zero. For -0.0 the select gives 0.0, and the faulty minimum gives -0.0.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}negative_part:
; FAULT: v_min_f32
; CHECK-LABEL: {{^}}negative_part:
; CHECK: cndmask_b32
define float @negative_part(float %x) {
  %is_below = fcmp olt float %x, 0.0
  %r = select i1 %is_below, float %x, float 0.0
  ret float %r
}

; The maximum gives 0.0 too, so this keeps it.
; CHECK-LABEL: {{^}}positive_part:
; CHECK: v_max_f32
define float @positive_part(float %x) {
  %is_above = fcmp ogt float %x, 0.0
  %r = select i1 %is_above, float %x, float 0.0
  ret float %r
}
