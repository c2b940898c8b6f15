; Level 3 has eight loads in flight, and adds them in their order.
; RUN: %compile %s --chip gfx942 -O3 --emit llvm | FileCheck %s
; LLVM 23 unrolls at level 2 by itself.
; RUN: %if llvm-22 %{ %compile %s --chip gfx942 -O2 --emit llvm | grep -c 'load float' | grep -x 2 %}

; CHECK-LABEL: @sum(
; CHECK:         [[FIRST:%[a-z0-9.]+]] = fadd float
; CHECK:         [[SECOND:%[a-z0-9.]+]] = fadd float [[FIRST]],
; CHECK:         fadd float [[SECOND]],
; CHECK-COUNT-6: load float
define amdgpu_kernel void @sum(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %old = phi float [0.0, %entry], [%new, %loop]
  %at = getelementptr [64 x float], ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %new = fadd float %old, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  store float %new, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @forbidden(
; CHECK:         load float
; CHECK-NOT:     load float
define amdgpu_kernel void @forbidden(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %old = phi float [0.0, %entry], [%new, %loop]
  %at = getelementptr [64 x float], ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %new = fadd float %old, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  store float %new, ptr addrspace(1) %out
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
