; Kernels get the attributes that they do not state. A value keeps its commas, and the last one wins.
; RUN: %compile %s --chip gfx942 --emit llvm --function-attributes=amdgpu-flat-work-group-size=1,64,mine=a \
; RUN:   --function-attributes bare= --function-attributes mine=b=c | FileCheck %s
; CHECK: @plain({{.*}} [[PLAIN:#[0-9]+]]
; CHECK: @stated({{.*}} [[STATED:#[0-9]+]]
; CHECK: attributes [[PLAIN]] = {{.*}}"amdgpu-flat-work-group-size"="1,64"{{.*}} "bare" {{.*}}"mine"="b=c"
; CHECK: attributes [[STATED]] = {{.*}}"amdgpu-flat-work-group-size"="1,128"{{.*}} "bare" {{.*}}"mine"="own"
; CHECK-NOT: "bare"

; They reach the descriptor, on either version of LLVM.
; RUN: %compile %s --chip gfx942 --function-attributes denormal-fp-math-f32=preserve-sign,preserve-sign \
; RUN:   | %descriptor | FileCheck %s --check-prefix=DENORMALS
; DENORMALS-COUNT-2: .amdhsa_float_denorm_mode_32 0

; MLIR cuts a pass's list at each comma.
; RUN: %hsaco-opt %root/test/pass/Inputs/fill.mlir \
; RUN:   --gpu-to-hsaco='chip=gfx942 function-attributes=amdgpu-flat-work-group-size=1,512,amdgpu-waves-per-eu=2,4' \
; RUN:   | %inspect --save %t.hsaco
; RUN: %compile %root/test/pass/Inputs/fill.mlir --chip gfx942 --waves-per-eu=2,4 --max-work-group-size=512 | cmp - %t.hsaco

; RUN: for setting in nothing =1 noinline=true amdgpu-waves-per-eu=many target-cpu=gfx90a \
; RUN:     '"mine"="1"' amdgpu-ieee=1 amdgpu-waves-per-eu=4,2; do \
; RUN:   not mlir-hsaco %s --chip gfx942 -o /dev/null --function-attributes=$setting 2>&1; \
; RUN: done | FileCheck %s --check-prefix=WRONG
; WRONG: error: function-attributes has 'nothing', but each must be KEY=VALUE
; WRONG: error: function-attributes has '=1', but each must be KEY=VALUE
; WRONG: error: function-attributes has 'noinline=true', but LLVM would ignore
; WRONG: error: {{.*}}amdgpu-waves-per-eu
; WRONG: error: 'plain' is marked for another target
; WRONG: error: {{.*}} its key must have no quotes
; WRONG: error: {{.*}} only true or false
; WRONG: error: {{.*}} its minimum must come first

define amdgpu_kernel void @plain(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define amdgpu_kernel void @stated(ptr %out) "amdgpu-flat-work-group-size"="1,128" "mine"="own" {
  store i32 2, ptr %out
  ret void
}

define void @no_kernel() {
  ret void
}
