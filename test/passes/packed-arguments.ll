; A packed struct argument is read with scalar loads where its offset is aligned, and keeps its offset.
; RUN: %compile %s --chip gfx942 | %isa | FileCheck %s --implicit-check-not=global_load
; CHECK: s_load_dword
; RUN: %compile %s --chip gfx942 | %metadata | grep -A1 'offset: *13$' | grep 'size: *3$'

define amdgpu_kernel void @aligned(ptr addrspace(1) %out, <{ i32, i64 }> %both) {
  %second = extractvalue <{ i32, i64 }> %both, 1
  store i64 %second, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @odd(ptr addrspace(1) %out, i32 %word, i8 %byte, <{ i8, i16 }> %both) {
  ret void
}
