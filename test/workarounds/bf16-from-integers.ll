; The faulty code converts the integer as it is. The right code first rounds it to odd in 24 bits.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}convert:
; FAULT-NEXT: %bb.0
; FAULT-NEXT: s_waitcnt
; FAULT-NEXT: v_cvt_f32_u32
; CHECK-LABEL: {{^}}convert:
; CHECK: v_ffbh_u32
; CHECK: v_cvt_f32_u32
define bfloat @convert(i32 %x) {
  %r = uitofp i32 %x to bfloat
  ret bfloat %r
}
