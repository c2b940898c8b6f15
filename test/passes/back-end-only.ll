; `back-end-only` skips the optimiser, and nothing else.

; DEFINE: %{compile} = mlir-hsaco %s --chip gfx942 -q -O3 -o -
; RUN: %{compile} --back-end-only --emit llvm | FileCheck %s
; RUN: %{compile} --emit llvm | FileCheck %s --check-prefix OPTIMIZED
; RUN: %{compile} --back-end-only --emit isa | FileCheck %s --check-prefix ISA
; RUN: sed s/__ocml_exp_f32/missing/ %s | not mlir-hsaco - --chip gfx942 --back-end-only 2>&1 | grep "undefined.*'missing'"
; RUN: not %{compile} --back-end-only --llvm-pipeline instcombine 2>&1 | grep 'back-end-only skips the pipeline'

; CHECK-LABEL: @twice(
; CHECK: = add i32 {{.*}}, 0
; OPTIMIZED-LABEL: @twice(
; OPTIMIZED-NOT: = add i32 {{.*}}, 0

; The helper and the library's function are inlined, and the accesses are global.
; ISA-LABEL: {{^}}twice:
; ISA-NOT: {{s_swappc|flat_}}
; ISA: v_exp_f32
; ISA-NOT: {{s_swappc|flat_}}
; ISA: s_endpgm
define amdgpu_kernel void @twice(ptr %data, i32 %index) {
  %same = add i32 %index, 0
  %place = getelementptr float, ptr %data, i32 %same
  %x = load float, ptr %place
  %y = call float @helper(float %x)
  store float %y, ptr %place
  ret void
}

define internal float @helper(float %x) alwaysinline {
  %y = call float @__ocml_exp_f32(float %x)
  ret float %y
}

declare float @__ocml_exp_f32(float)
