; The kernels convert a 16-bit float to i64 with saturation. The faulty code saturates at 32 bits
; and extends, which is wrong for infinities and for large bfloat values.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}signed_half:
; FAULT: v_cvt_i32_f32_e32 [[LOW:v[0-9]+]],
; FAULT: v_ashrrev_i32_e32 v{{[0-9]+}}, 31, [[LOW]]
; CHECK-LABEL: {{^}}signed_half:
; The largest float below 2^63.
; CHECK: 0x5effffff
define amdgpu_kernel void @signed_half(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %x = load half, ptr addrspace(1) %p
  %long = call i64 @llvm.fptosi.sat.i64.f16(half %x)
  store i64 %long, ptr addrspace(1) %p
  ret void
}

; FAULT-LABEL: {{^}}unsigned_bfloat:
; FAULT: v_cvt_u32_f32
; FAULT-NOT: v_cvt_u32_f32
; CHECK-LABEL: {{^}}unsigned_bfloat:
; The largest float below 2^64.
; CHECK: 0x5f7fffff
define amdgpu_kernel void @unsigned_bfloat(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i64, ptr addrspace(1) %data, i32 %id
  %x = load bfloat, ptr addrspace(1) %p
  %long = call i64 @llvm.fptoui.sat.i64.bf16(bfloat %x)
  store i64 %long, ptr addrspace(1) %p
  ret void
}
