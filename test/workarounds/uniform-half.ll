; Gives a uniform half another's sign, in a later block. The faulty code takes the magnitude from the
; register that holds the address.
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}signed:
; FAULT: v_bfi_b32 {{v[0-9]+}}, 0x7fff, [[ADDRESS:v[0-9]+]],
; FAULT: global_store_b16 [[ADDRESS]],
; CHECK-LABEL: {{^}}signed:
; CHECK: global_load_{{.*}}16 [[MAGNITUDE:v[0-9]+]],
; CHECK: s_cbranch
; CHECK: v_{{and_b32|mov_b16|cvt_u32_u16}}{{.*}}[[MAGNITUDE]]
; CHECK: v_bfi_b32
define amdgpu_kernel void @signed(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %data, i32 %mode) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %magnitude = load volatile half, ptr addrspace(1) %in
  %is_wanted = icmp eq i32 %mode, 0
  br i1 %is_wanted, label %copy, label %done
copy:
  %sign = load volatile half, ptr addrspace(1) %mine
  %result = call half @llvm.copysign(half %magnitude, half %sign)
  store half %result, ptr addrspace(1) %mine
  br label %done
done:
  ret void
}
