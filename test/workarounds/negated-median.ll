; Negates a median. The faulty code negates its operands instead, which picks another one if there
; is a NaN among them: the instruction then gives the least of the others.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}median:
; FAULT: v_med3_f32 v{{[0-9]+}}, -v{{[0-9]+}}, -v{{[0-9]+}}, -v
; CHECK-LABEL: {{^}}median:
; CHECK: v_med3_f32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, v
define float @median(float %a, float %b, float %c) {
  %middle = call float @llvm.amdgcn.fmed3(float %a, float %b, float %c)
  %r = fneg float %middle
  ret float %r
}

; FAULT-LABEL: {{^}}clamp:
; FAULT: v_med3_f32 v{{[0-9]+}}, -v{{[0-9]+}}, 4.0,
; CHECK-LABEL: {{^}}clamp:
; CHECK: v_med3_f32 v{{[0-9]+}}, v{{[0-9]+}}, -4.0, 0
define float @clamp(float %a, float %b) {
  %x = fadd float %a, %b
  %above = call float @llvm.maxnum(float %x, float -4.0)
  %middle = call float @llvm.minnum(float %above, float 0.0)
  %r = fneg float %middle
  ret float %r
}

; The negation reaches the median through a product.
; FAULT-LABEL: {{^}}product:
; FAULT: v_med3_f32 v{{[0-9]+}}, -v{{[0-9]+}}, -v{{[0-9]+}}, -v
; CHECK-LABEL: {{^}}product:
; CHECK: v_med3_f32 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, v
define float @product(float %a, float %b, float %c) {
  %middle = call float @llvm.amdgcn.fmed3(float %a, float %b, float %c)
  %scaled = fmul float %b, %middle
  %r = fneg float %scaled
  ret float %r
}

; The negation comes from the division, after the bounds have become a median.
; FAULT-LABEL: {{^}}quotient:
; FAULT: v_med3_f32 v{{[0-9]+}}, -v{{[0-9]+}}, 4.0, -2.0
; CHECK-LABEL: {{^}}quotient:
; CHECK: v_med3_f32 v{{[0-9]+}}, v{{[0-9]+}}, -4.0, 2.0
define float @quotient(float %a, float %b) {
  %x = fadd float %a, %b
  %above = call float @llvm.maxnum(float %x, float -4.0)
  %middle = call float @llvm.minnum(float %above, float 2.0)
  %r = fdiv afn float -1.0, %middle
  ret float %r
}
