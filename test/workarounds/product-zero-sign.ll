; The kernels round a product to half. The faulty code computes a * b + 0.0, so that -1.0 * 0.0
; gives +0.0 instead of -0.0.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1250
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}product:
; FAULT: v_fma_mixlo_f16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 0{{$}}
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
  %rounded = fptrunc float %product to half
  store half %rounded, ptr addrspace(1) %p
  ret void
}

; The back end makes the multiplication here.
; FAULT-LABEL: {{^}}quotient:
; FAULT: v_fma_mixlo_f16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 0{{$}}
; CHECK-LABEL: {{^}}quotient:
; CHECK-NOT: v_fma_mix{{.*}}, 0{{$| }}
; CHECK: s_endpgm
define amdgpu_kernel void @quotient(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr [2 x float], ptr addrspace(1) %data, i32 %id
  %q = getelementptr float, ptr addrspace(1) %p, i32 1
  %a = load float, ptr addrspace(1) %p
  %b = load float, ptr addrspace(1) %q
  %quotient = fdiv afn float %a, %b
  %rounded = fptrunc float %quotient to half
  store half %rounded, ptr addrspace(1) %p
  ret void
}

; FAULT-LABEL: {{^}}cube:
; FAULT: v_fma_mixlo_f16 v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, 0{{$}}
; CHECK-LABEL: {{^}}cube:
; CHECK-NOT: v_fma_mix{{.*}}, 0{{$| }}
; CHECK: s_endpgm
define amdgpu_kernel void @cube(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %x = load float, ptr addrspace(1) %p
  %cube = call float @llvm.powi.f32.i32(float %x, i32 3)
  %rounded = fptrunc float %cube to half
  store half %rounded, ptr addrspace(1) %p
  ret void
}

; A uniform product compiles too.
; CHECK-LABEL: {{^}}uniform:
; CHECK: cvt_f16_f32
define amdgpu_kernel void @uniform(ptr addrspace(1) %out, float %a) {
  %product = fmul float %a, %a
  store volatile float %product, ptr addrspace(1) %out
  %half = fptrunc float %product to half
  store volatile half %half, ptr addrspace(1) %out
  ret void
}
