; Adds 128 bits whose low half is uniform. The faulty code leaves the carry in SCC, and reads VCC.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}sum:
; FAULT: s_addc_u32
; FAULT-NOT: vcc
; FAULT: v_addc_co_u32_e32 {{.*}}, vcc{{$}}
; CHECK-LABEL: {{^}}sum:
; CHECK-22-NOT: s_addc_u32
; CHECK-23: s_cselect_b64 vcc
; CHECK: v_addc_co_u32
define amdgpu_kernel void @sum(ptr addrspace(1) %data, i64 %low, i128 %step) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i128, ptr addrspace(1) %data, i32 %id
  %high = load i64, ptr addrspace(1) %mine
  %half = insertelement <2 x i64> poison, i64 %low, i32 0
  %both = insertelement <2 x i64> %half, i64 %high, i32 1
  %number = bitcast <2 x i64> %both to i128
  %sum = add i128 %number, %step
  store i128 %sum, ptr addrspace(1) %mine
  ret void
}
