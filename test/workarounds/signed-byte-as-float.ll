; Reads a word's top byte, with its sign, as a float. The faulty code selects the byte without it.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}as_half:
; FAULT: v_cvt_f32_f16_sdwa v0, v0 {{.*}}BYTE_3
; CHECK-LABEL: {{^}}as_half:
; CHECK: v_ashrrev_i32
define float @as_half(i32 %x) {
  %byte = ashr i32 %x, 24
  %bits = trunc i32 %byte to i16
  %half = bitcast i16 %bits to half
  %r = fpext half %half to float
  ret float %r
}

; CHECK-LABEL: {{^}}as_float:
; CHECK: v_bfe_i32
define float @as_float(i32 %x, float %y) {
  %byte = trunc i32 %x to i8
  %bits = sext i8 %byte to i32
  %float = bitcast i32 %bits to float
  %r = fmul float %float, %y
  ret float %r
}

; A conversion reads an integer, and keeps the fold.
; CHECK-LABEL: {{^}}converted:
; CHECK: v_cvt_f32_i32_sdwa v0, sext(v0)
define float @converted(i32 %x) {
  %byte = ashr i32 %x, 24
  %r = sitofp i32 %byte to float
  ret float %r
}
