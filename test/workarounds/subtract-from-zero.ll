; Multiplies by `0.0 - x`, in three spellings. The faulty code has a negation and no subtraction.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}difference:
; FAULT: v_mul_f32_e64 {{.*}}-v0
; CHECK-LABEL: {{^}}difference:
; CHECK: v_sub_f32
define float @difference(float %x, float %y) {
  %d = fsub float 0.0, %x
  %r = fmul float %d, %y
  ret float %r
}

; CHECK-LABEL: {{^}}fused:
; CHECK: v_sub_f32
define float @fused(float %x, float %y) {
  %d = call float @llvm.fma.f32(float %x, float -1.0, float 0.0)
  %r = fmul float %d, %y
  ret float %r
}

; CHECK-LABEL: {{^}}halves:
; CHECK: {{v_sub_f16|v_pk_add_f16}}
define half @halves(<2 x half> %x, half %y) {
  %d = fsub <2 x half> <half 1.0, half 0.0>, %x
  %lane = extractelement <2 x half> %d, i32 1
  %r = fmul half %lane, %y
  ret half %r
}
