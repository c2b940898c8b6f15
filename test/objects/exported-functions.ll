; A host can look an exported function up, and hand it to any kernel that makes an indirect call.
; RUN: for flags in -O2 --split-kernels --assume-global-pointers; do \
; RUN:   %compile %s --chip gfx942 $flags > %t.hsaco 2> /dev/null && \
; RUN:   %isa-of=peek < %t.hsaco | FileCheck %s --check-prefix=PEEK && \
; RUN:   %isa-of=count < %t.hsaco | FileCheck %s --check-prefix=COUNT --implicit-check-not=s_trap && \
; RUN:   %metadata < %t.hsaco | FileCheck %s || exit 1; \
; RUN: done

; Its one visible caller passes read-only global memory.
; PEEK: flat_load_dword
define i32 @peek(ptr %address) noinline {
  %value = load i32, ptr %address
  ret i32 %value
}

; COUNT: ds_add
@counter = internal addrspace(3) global [100 x i32] poison
define i32 @count(ptr %unused) {
  call void asm sideeffect "", "~{v90}"()
  %old = atomicrmw add ptr addrspace(3) @counter, i32 1 monotonic
  ret i32 %old
}

; CHECK: .group_segment_fixed_size: 400
; CHECK: .name: dispatch
; CHECK-NOT: .name: direct
; CHECK: .vgpr_count: 9{{[1-9]}}
define amdgpu_kernel void @dispatch(ptr %function, ptr %out) {
  %slot = alloca i32, addrspace(5)
  store i32 3, ptr addrspace(5) %slot
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  %value = call i32 %function(ptr %flat)
  store i32 %value, ptr %out
  ret void
}

define amdgpu_kernel void @direct(ptr noalias readonly %in, ptr %out) {
  %value = call i32 @peek(ptr %in)
  store i32 %value, ptr %out
  ret void
}
