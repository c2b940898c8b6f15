; Saturating conversions to 128 bits compile.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT: error: cannot compile
; CHECK: {{^}}convert:
define amdgpu_kernel void @convert(ptr addrspace(1) %out, <2 x float> %pair, half %small) {
  %signed = call <2 x i128> @llvm.fptosi.sat.v2i128.v2f32(<2 x float> %pair)
  store volatile <2 x i128> %signed, ptr addrspace(1) %out
  %unsigned = call i96 @llvm.fptoui.sat.i96.f16(half %small)
  store volatile i96 %unsigned, ptr addrspace(1) %out
  ret void
}
