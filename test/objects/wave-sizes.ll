; A module has one wave size, and no function's mark changes that of another kernel.
; RUN: for flags in -O2 --split-kernels; do \
; RUN:   not mlir-hsaco -q %s --chip gfx1100 $flags -o /dev/null 2>&1 | FileCheck %s || exit 1; \
; RUN: done
; RUN: mlir-hsaco -q %s --chip gfx1100 --features +wavefrontsize64 -o /dev/null 2>&1 | count 0
; RUN: mlir-hsaco -q %s --chip gfx942 -o /dev/null 2>&1 | count 0

; A call across wave sizes.
; RUN: sed 's/amdgpu_kernel void @marked/void @marked/; s/@bare() {/& call void @marked()/' %s \
; RUN:   | not mlir-hsaco -q - --chip gfx1100 -o /dev/null 2>&1 | grep "error: .*'marked'.*wavefrontsize64"

define amdgpu_kernel void @marked() "target-features"="+wavefrontsize64" { ret void }

; CHECK: error: {{.*}}wave
define amdgpu_kernel void @bare() { ret void }
