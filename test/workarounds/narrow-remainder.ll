; The quotient and the remainder of the same narrow numbers, at level 0.
; RUN: %both-ways %s gfx942 -O0
; RUN: %both-ways %s gfx1100 -O0
target triple = "amdgcn-amd-amdhsa"

; FAULT: error: {{.*}}no instruction for it
; CHECK-LABEL: {{^}}both:
; CHECK: v_rcp
; CHECK: s_endpgm
define amdgpu_kernel void @both(ptr addrspace(1) %data, i16 %divisor, <2 x i8> %divisors) {
  %n = load volatile i16, ptr addrspace(1) %data
  %quotient = udiv i16 %n, %divisor
  %remainder = urem i16 %n, %divisor
  %mixed = xor i16 %quotient, %remainder
  %pair = bitcast i16 %mixed to <2 x i8>
  %quotients = sdiv <2 x i8> %pair, %divisors
  %remainders = srem <2 x i8> %pair, %divisors
  %result = xor <2 x i8> %quotients, %remainders
  store <2 x i8> %result, ptr addrspace(1) %data
  ret void
}
