; A kernel lists the hidden arguments that HIP may refuse or misread only if it reads them.
; DEFINE: %{check} = FileCheck %s --implicit-check-not=hostcall_buffer --implicit-check-not=hidden_dynamic_lds
; RUN: for flags in -O2 -O0 '--llvm-pipeline=function(sroa)' --split-kernels; do \
; RUN:   %compile %s --chip gfx942 "$flags" | %metadata | %{check} || exit 1; \
; RUN: done

; The ISA's text says the same, and still assembles.
; RUN: %compile %s --chip gfx942 --emit isa > %t.s && %{check} < %t.s
; RUN: llvm-mc -triple amdgcn-amd-amdhsa -mcpu gfx942 -filetype obj %t.s | %metadata | %{check}

@tile = external addrspace(3) global [0 x i32], align 4

define internal i32 @group_size(i1 %is_last) noinline optnone {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %offset = select i1 %is_last, i64 18, i64 12
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 %offset
  %size = load i32, ptr addrspace(4) %field
  ret i32 %size
}

; CHECK: hidden_grid_dims
; CHECK: .name: reads_neither
define amdgpu_kernel void @reads_neither(i1 %is_last) {
  %size = call i32 @group_size(i1 %is_last)
  store i32 %size, ptr addrspace(3) @tile
  ret void
}

; CHECK: hidden_dynamic_lds_size
; CHECK: .name: reads_lds_size
define amdgpu_kernel void @reads_lds_size() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 120
  %size = load i32, ptr addrspace(4) %field
  store i32 %size, ptr addrspace(3) @tile
  ret void
}

; CHECK: hidden_hostcall_buffer
; CHECK: .name: reads_hostcall
define amdgpu_kernel void @reads_hostcall() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 80
  %buffer = load i64, ptr addrspace(4) %field
  store i64 %buffer, ptr addrspace(3) @tile
  ret void
}
