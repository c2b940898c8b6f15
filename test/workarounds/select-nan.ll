; Gives a marker unless x is a number other than the marker. The faulty code gives x in its place.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}single:
; FAULT: v_cndmask_b32_e32 v0, v0, v1
; CHECK-LABEL: {{^}}single:
; CHECK-NOT: v_cndmask_b32_e32 v0, v0, v1
; CHECK: s_setpc
define float @single(float %x, float %y) {
  %other = fcmp one float %x, 1.0e3
  %r = select i1 %other, float %y, float 1.0e3
  ret float %r
}

; FAULT-LABEL: {{^}}inverted:
; FAULT: cndmask_b32{{(_e32)?}} v0, v0, v2
; CHECK-LABEL: {{^}}inverted:
; CHECK-NOT: cndmask_b32{{(_e32)?}} v0, v0, v2
; CHECK: s_setpc
define double @inverted(double %x, double %y) {
  %same = fcmp ueq double %x, 0.3
  %r = select i1 %same, double 0.3, double %y
  ret double %r
}
