; The kernels round a product to bfloat. The faulty code computes a * b + 0.0, so that -1.0 * 0.0
; gives +0.0 instead of -0.0.
; RUN: %both-ways %s gfx1250
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}product:
; FAULT: v_fma_mixlo_bf16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 0{{$}}
; CHECK-LABEL: {{^}}product:
; CHECK-NOT: v_fma_mix{{.*}}, 0{{$| }}
; CHECK: s_endpgm
define amdgpu_kernel void @product(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr [2 x float], ptr addrspace(1) %data, i32 %id
  %q = getelementptr float, ptr addrspace(1) %p, i32 1
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  %product = fmul float %a, %b
  %rounded = fptrunc float %product to bfloat
  store bfloat %rounded, ptr addrspace(1) %p
  ret void
}

; The back end widens this multiplication to float.
; FAULT-LABEL: {{^}}narrow:
; FAULT: v_fma_mixlo_bf16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 0{{$| }}
; CHECK-LABEL: {{^}}narrow:
; CHECK-NOT: v_fma_mix{{.*}}, 0{{$| }}
; CHECK: s_endpgm
define amdgpu_kernel void @narrow(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr [4 x bfloat], ptr addrspace(1) %data, i32 %id
  %q = getelementptr bfloat, ptr addrspace(1) %p, i32 3
  %a = load bfloat, ptr addrspace(1) %p
  %b = load bfloat, ptr addrspace(1) %q
  %narrow = fmul bfloat %a, %b
  store bfloat %narrow, ptr addrspace(1) %p
  ret void
}
