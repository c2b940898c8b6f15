; RUN: for name in max-memory-clause iterative-ilp iterative-minreg iterative-maxocc; do \
; RUN:   %compile %s --chip gfx942 --schedule $name --emit llvm | FileCheck %s -DNAME=$name || exit 1; \
; RUN: done
; CHECK: @plain({{.*}} [[PLAIN:#[0-9]+]]
; CHECK: @stated({{.*}} [[STATED:#[0-9]+]]
; CHECK: attributes [[PLAIN]] = {{.*}}"amdgpu-sched-strategy"="[[NAME]]"
; CHECK: attributes [[STATED]] = {{.*}}"amdgpu-sched-strategy"="max-ilp"

; It reaches the back end. LLVM's own strategy changes nothing.
; RUN: build() { %compile %root/test/bench/loops/convolution.mlir --chip gfx942 "$@"; }
; RUN: build > %t && build --schedule max-occupancy | cmp - %t
; RUN: build --schedule iterative-minreg | not cmp -s - %t

; RUN: not mlir-hsaco %s --chip gfx942 --schedule fastest 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: schedule is 'fastest', but must be max-occupancy, max-ilp,

define amdgpu_kernel void @plain(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define amdgpu_kernel void @stated(ptr %out) "amdgpu-sched-strategy"="max-ilp" {
  store i32 2, ptr %out
  ret void
}
