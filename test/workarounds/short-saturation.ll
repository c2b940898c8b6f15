; The kernels convert a float to i16 with saturation. The faulty code clamps between 32767 and
; +32768 instead of -32768, so nearly every input gives 32767.
; RUN: %both-ways %s gfx803
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1030
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}saturate:
; FAULT: v_mov_b32_e32 [[LOW:v[0-9]+]], 0x8000{{$}}
; FAULT: v_med3_i32 {{.*}}[[LOW]]
; CHECK-LABEL: {{^}}saturate:
; CHECK: {{0xffff8000|s_movk_i32 s[0-9]+, 0x8000}}
define amdgpu_kernel void @saturate(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %x = load float, ptr addrspace(1) %p
  %short = call i16 @llvm.fptosi.sat.i16.f32(float %x)
  store i16 %short, ptr addrspace(1) %p
  ret void
}

; The back end turns this into the conversion above.
; FAULT-LABEL: {{^}}clamp:
; FAULT: v_mov_b32_e32 [[LOW:v[0-9]+]], 0x8000{{$}}
; FAULT: v_med3_i32 {{.*}}[[LOW]]
; CHECK-LABEL: {{^}}clamp:
; CHECK: {{0xffff8000|s_movk_i32 s[0-9]+, 0x8000}}
define amdgpu_kernel void @clamp(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %id
  %x = load float, ptr addrspace(1) %p
  %whole = fptosi float %x to i32
  %above = call i32 @llvm.smax.i32(i32 %whole, i32 -32768)
  %within = call i32 @llvm.smin.i32(i32 %above, i32 32767)
  store i32 %within, ptr addrspace(1) %p
  ret void
}
