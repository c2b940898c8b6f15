; Counts the leading zeros of a narrow integer, with -1 for zero. The faulty code counts in 32 bits,
; so its result is 16 or 24 too large.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}short:
; FAULT: global_load_{{.*}} [[X:v[0-9]+]], v
; FAULT-NOT: v_lshl
; FAULT: {{v_ffbh_u32|v_clz_i32_u32}}_e32 [[R:v[0-9]+]], [[X]]
; FAULT-NEXT: global_store_{{.*}}, [[R]],
; CHECK-LABEL: {{^}}short:
; CHECK: {{v_ffbh_u32|v_clz_i32_u32}}
; CHECK: v_cndmask
; CHECK: global_store
define amdgpu_kernel void @short(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i16, ptr addrspace(1) %data, i32 %lane
  %x = load i16, ptr addrspace(1) %at
  %count = call i16 @llvm.ctlz(i16 %x, i1 true)
  %zero = icmp eq i16 %x, 0
  %r = select i1 %zero, i16 -1, i16 %count
  store i16 %r, ptr addrspace(1) %at
  ret void
}

; FAULT-LABEL: {{^}}byte:
; FAULT: global_load_{{.*}} [[X:v[0-9]+]], v
; FAULT-NOT: v_lshl
; FAULT: {{v_ffbh_u32|v_clz_i32_u32}}_e32 [[R:v[0-9]+]], [[X]]
; FAULT-NEXT: global_store_{{.*}}, [[R]],
; CHECK-LABEL: {{^}}byte:
; CHECK: {{v_ffbh_u32|v_clz_i32_u32}}
; CHECK: v_cndmask
; CHECK: global_store
define amdgpu_kernel void @byte(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i8, ptr addrspace(1) %data, i32 %lane
  %x = load i8, ptr addrspace(1) %at
  %count = call i8 @llvm.ctlz(i8 %x, i1 false)
  %some = icmp ne i8 %x, 0
  %r = select i1 %some, i8 %count, i8 -1
  store i8 %r, ptr addrspace(1) %at
  ret void
}
