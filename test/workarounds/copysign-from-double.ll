; Gives two 16-bit floats the signs of two doubles. The faulty code takes the low half of each
; double's upper word, so it copies bit 47 in place of bit 63.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}halves:
; FAULT: 0x5040100
; FAULT-NOT: v_cvt
; FAULT: v_bfi_b32
; CHECK-LABEL: {{^}}halves:
; CHECK: {{v_cvt_|0x7060302|v_bfe_u32}}
; CHECK: v_bfi_b32
define <2 x half> @halves(<2 x half> %size, <2 x double> %wide) {
  %sign = fptrunc <2 x double> %wide to <2 x half>
  %r = call <2 x half> @llvm.copysign(<2 x half> %size, <2 x half> %sign)
  ret <2 x half> %r
}

; FAULT-LABEL: {{^}}bfloats:
; FAULT: 0x5040100
; FAULT-NOT: v_cvt
; FAULT: v_bfi_b32
; CHECK-LABEL: {{^}}bfloats:
; CHECK: {{v_cvt_|0x7060302|v_bfe_u32}}
; CHECK: v_bfi_b32
define <2 x bfloat> @bfloats(<2 x bfloat> %size, <2 x double> %wide) {
  %sign = fptrunc <2 x double> %wide to <2 x bfloat>
  %r = call <2 x bfloat> @llvm.copysign(<2 x bfloat> %size, <2 x bfloat> %sign)
  ret <2 x bfloat> %r
}
