; The other functions are kept from the early inliner for a moment, and then are as they were.
; RUN: %compile %s --chip gfx942 --emit llvm | FileCheck %s --implicit-check-not='call {{.*}}@{{__ocml|helper|0}}' \
; RUN:   --implicit-check-not=spared

; CHECK: call {{.*}}@outlined(
define amdgpu_kernel void @activate(ptr addrspace(1) %data) {
  %x = load float, ptr addrspace(1) %data
  %a = call float @helper(float %x)
  %unnamed = call float @0(float %a)
  %b = call float @__ocml_tanh_f32(float %unnamed)
  %c = call float @__ocml_erf_f32(float %b)
  %d = call float @__ocml_erf_f32(float %c)
  %e = call float @outlined(float %d)
  store float %e, ptr addrspace(1) %data
  ret void
}

define internal float @helper(float %x) {
  %y = fadd float %x, 1.0
  ret float %y
}

define internal float @0(float %x) {
  %y = fadd float %x, 2.0
  ret float %y
}

define internal float @outlined(float %x) noinline {
  %y = fmul float %x, 3.0
  ret float %y
}

declare float @__ocml_tanh_f32(float)
declare float @__ocml_erf_f32(float)
