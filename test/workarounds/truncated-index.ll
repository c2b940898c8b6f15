; The kernel indexes with a sum that wraps at 8 bits. The faulty code adds the constant to the
; address after the wrap, so lane 125 stores to element 128 instead of element -128.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}wrapped:
; FAULT: global_store_{{.*}} offset:12
; CHECK-LABEL: {{^}}wrapped:
; CHECK-NOT: global_store_{{.*}} offset:
; CHECK: s_endpgm
define amdgpu_kernel void @wrapped(ptr addrspace(1) %data, ptr addrspace(1) %last) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = add nuw nsw i32 %id, 3
  %byte = trunc i32 %sum to i8
  %index = sext i8 %byte to i64
  %p = getelementptr i32, ptr addrspace(1) %data, i64 %index
  store i8 %byte, ptr addrspace(1) %p
  ; A second use keeps the optimiser from narrowing the sum.
  store i32 %sum, ptr addrspace(1) %last
  ret void
}
