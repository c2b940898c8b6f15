; The kernels that run constructors and destructors walk these sections, in order of priority.
; RUN: for flags in -O0 -O2 --split-kernels; do \
; RUN:   %compile %s --chip gfx942 $flags > %t.hsaco && \
; RUN:   llvm-readelf --sections --symbols %t.hsaco | FileCheck %s --implicit-check-not=.ctors || exit 1; \
; RUN: done

; CHECK-DAG: .init_array INIT_ARRAY [[#%x,START:]] {{[0-9a-f]+}} 000010
; CHECK-DAG: .fini_array FINI_ARRAY {{[0-9a-f]+}} {{[0-9a-f]+}} 000008
; CHECK-DAG: [[#%.16x,START]] {{.*}} __init_array_start
; CHECK-DAG: [[#%.16x,START+16]] {{.*}} __init_array_end
; CHECK-DAG: amdgcn.device.init.kd

%entry = type { i32, ptr, ptr }
@state = addrspace(1) global i32 0
@llvm.global_ctors = appending global [2 x %entry] [%entry { i32 65535, ptr @set, ptr null }, %entry { i32 200, ptr @clear, ptr null }]
@llvm.global_dtors = appending global [1 x %entry] [%entry { i32 65535, ptr @clear, ptr null }]

define internal void @set() {
  store volatile i32 1, ptr addrspace(1) @state
  ret void
}

define internal void @clear() {
  store volatile i32 0, ptr addrspace(1) @state
  ret void
}

define amdgpu_kernel void @one() { ret void }
define amdgpu_kernel void @two() { ret void }
