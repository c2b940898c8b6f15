; Negates a vector that was put together from elements of another width. The faulty code negates
; only the last element. The byte store matters: it makes LLVM run its folds once more.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}halves:
; FAULT: v_mul_f32_e64 v{{[0-9]+}}, v{{[0-9]+}}, -v
; FAULT-NOT: v_xor
; FAULT: s_setpc_b64
; CHECK-LABEL: {{^}}halves:
; CHECK-COUNT-2: v_xor_b32_e32 v{{[0-9]+}}, 0x80008000,
define void @halves(ptr addrspace(1) %out, ptr addrspace(1) %flag, float %a, float %b) {
  %product = fmul float %a, %b
  %first = insertelement <2 x float> poison, float %a, i32 0
  %words = insertelement <2 x float> %first, float %product, i32 1
  %x = bitcast <2 x float> %words to <4 x half>
  %r = fneg <4 x half> %x
  store <4 x half> %r, ptr addrspace(1) %out
  store i8 1, ptr addrspace(1) %flag
  ret void
}

; FAULT-LABEL: {{^}}doubles:
; FAULT: v_mul_f32_e64 v{{[0-9]+}}, v{{[0-9]+}}, -v
; FAULT-NOT: v_xor
; FAULT: s_setpc_b64
; CHECK-LABEL: {{^}}doubles:
; CHECK-COUNT-2: v_xor_b32_e32 v{{[0-9]+}}, 0x80000000,
define void @doubles(ptr addrspace(1) %out, ptr addrspace(1) %flag, float %a, float %b) {
  %product = fmul float %a, %b
  %first = insertelement <4 x float> zeroinitializer, float %a, i32 1
  %words = insertelement <4 x float> %first, float %product, i32 3
  %x = bitcast <4 x float> %words to <2 x double>
  %r = fneg <2 x double> %x
  store <2 x double> %r, ptr addrspace(1) %out
  store i8 1, ptr addrspace(1) %flag
  ret void
}
