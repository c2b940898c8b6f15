; Frees a dynamic buffer in a later block. The faulty code rounds the saved stack pointer down.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}scope:
; FAULT: s_lshr_b32 {{.*}}, s32, 6
; FAULT: s_lshl_b32 s32, {{.*}}, 6
; CHECK-LABEL: {{^}}scope:
; CHECK: s_add_i32 {{.*}}, 63
; CHECK: s_lshr_b32 {{.*}}, 6
; CHECK: s_lshl_b32 s32, {{.*}}, 6
define amdgpu_kernel void @scope(i32 %n, i1 %is_used) {
entry:
  %own = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %own
  %saved = call ptr addrspace(5) @llvm.stacksave.p5()
  br i1 %is_used, label %use, label %free
use:
  %first = alloca i8, i32 %n, addrspace(5)
  store volatile i8 2, ptr addrspace(5) %first
  br label %free
free:
  call void @llvm.stackrestore.p5(ptr addrspace(5) %saved)
  %second = alloca i8, i32 %n, addrspace(5)
  store volatile i8 3, ptr addrspace(5) %second
  ret void
}
