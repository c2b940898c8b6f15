; Converts 256-bit integers to floats. Magnitudes of 2^128 and more must give an infinity, but the
; faulty code lets the exponent overflow into the sign.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}unsigned:
; FAULT-NOT: 0x{{[7f]}}f800000
; FAULT: s_setpc_b64
; CHECK-LABEL: {{^}}unsigned:
; CHECK: 0x{{[7f]}}f800000
define float @unsigned(i256 %x) {
  %r = uitofp i256 %x to float
  ret float %r
}

; FAULT-LABEL: {{^}}signed:
; FAULT-NOT: 0x{{[7f]}}f800000
; FAULT: s_setpc_b64
; CHECK-LABEL: {{^}}signed:
; CHECK: 0x{{[7f]}}f800000
define float @signed(i256 %x) {
  %r = sitofp i256 %x to float
  ret float %r
}
