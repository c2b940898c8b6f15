; A trap that the whole wave reaches, before code that needs pseudo-instructions expanded.
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT: {{error|S_ADD_U64_PSEUDO}}
; CHECK-LABEL: {{^}}checked:
; CHECK-NOT: PSEUDO
; CHECK: s_trap 2
; CHECK-NOT: PSEUDO
define amdgpu_kernel void @checked(ptr addrspace(1) %data, i64 %at) {
  %is_bad = icmp slt i64 %at, 0
  br i1 %is_bad, label %fail, label %work
fail:
  call void @llvm.trap()
  unreachable
work:
  %place = getelementptr i32, ptr addrspace(1) %data, i64 %at
  store i32 1, ptr addrspace(1) %place
  ret void
}
