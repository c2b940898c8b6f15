; A loop that version-loops has changed gets a pointer for each stream, and the back end keeps those.
; RUN: %compile %s --chip gfx942 --emit llvm | FileCheck %s
; RUN: %compile %s --chip gfx942 --emit isa | FileCheck %s --check-prefix=ISA
; RUN: %compile %s --chip gfx942 --emit llvm --version-loops=false | not grep loop.reduce.disable
; RUN: %compile %s --chip gfx803 --emit llvm | not grep loop.reduce.disable

; CHECK-LABEL: @column_sum(
; CHECK:         [[AT:%[a-z0-9.]+]] = phi ptr addrspace(1)
; CHECK:         getelementptr i8, ptr addrspace(1) [[AT]], i64 -4096
; CHECK:         "mlir_hsaco.loop.reduce.disable"

; Eight rows are within the reach of one pointer, if it is in their middle.
; ISA:      global_load_dword {{v[0-9]+}}, [[AT:v\[[0-9:]+\]]], off offset:-4096
; ISA:      global_load_dword {{v[0-9]+}}, [[AT]], off offset:3072
define amdgpu_kernel void @column_sum(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %column = getelementptr inbounds float, ptr addrspace(1) %in, i32 %lane
  %sum = getelementptr inbounds float, ptr addrspace(1) %out, i32 %lane
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds [256 x float], ptr addrspace(1) %column, i64 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 256
  br i1 %more, label %loop, label %end
end:
  ret void
}
