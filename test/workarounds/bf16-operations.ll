; The remainder of bf16, and its rounding to an integer, compile.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT: error: cannot compile
; CHECK: {{^}}compute:
define amdgpu_kernel void @compute(ptr addrspace(1) %out, bfloat %x, bfloat %y) {
  %rest = frem bfloat %x, %y
  %rounded = call i32 @llvm.lround.i32.bf16(bfloat %rest)
  store i32 %rounded, ptr addrspace(1) %out
  ret void
}
