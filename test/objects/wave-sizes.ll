; A module has one wave size, so one function's mark reaches the kernels that have none.
; RUN: for flags in -O2 --split-kernels; do \
; RUN:   mlir-hsaco -q %s --chip gfx1100 $flags -o /dev/null 2>&1 | FileCheck %s || exit 1; \
; RUN: done
; RUN: mlir-hsaco -q %s --chip gfx1100 --features +wavefrontsize64 -o /dev/null 2>&1 | count 0
; RUN: mlir-hsaco -q %s --chip gfx942 -o /dev/null 2>&1 | count 0

define amdgpu_kernel void @marked() "target-features"="+wavefrontsize64" { ret void }

; CHECK: :[[@LINE+1]]:1: warning: kernel 'bare' states no wave size, and gets 64 lanes in place of gfx1100's usual 32, because 'marked'
define amdgpu_kernel void @bare() { ret void }
