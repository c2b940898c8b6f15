; A buffer's extent may have 32 bits, as on LLVM's main branch. It means the same as with 64.

; RUN: mlir-hsaco %s --chip gfx942 -q -o %t.narrow
; RUN: sed -E 's/rsrc.p(.).p1.i32/rsrc.p\1.p1/; s/i32 (%%size|-16|%%extent),/i64 \1,/; s/-16/4294967280/; s/%%size = add i32 %%bytes, 0/%%size = zext i32 %%bytes to i64/' %s > %t.ll
; RUN: mlir-hsaco %t.ll --chip gfx942 -q -o %t.wide
; RUN: cmp %t.narrow %t.wide

; Any other difference is an error, which says what may be behind it.
; RUN: sed 's/i16 /i32 /' %s | not mlir-hsaco - --chip gfx942 2>&1 | FileCheck %s
; RUN: sed 's/make.buffer/make.future/' %s | not mlir-hsaco - --chip gfx942 2>&1 | FileCheck %s
; CHECK: error: {{.*}}{{[Ii]}}ntrinsic{{.*}}. The input may come from a newer LLVM, and this build reads LLVM

; So is a word that this LLVM does not know. No warning about the missing chip comes with it.
; RUN: echo 'attributes #0 = { nofuture }' | not mlir-hsaco - 2>&1 | head -1 \
; RUN:   | grep 'error: unterminated attribute group. The input may come from a newer LLVM'

define amdgpu_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %bytes) {
  %size = add i32 %bytes, 0
  %source = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1.i32(ptr addrspace(1) %from, i16 0, i32 %size, i32 159744)
  %target = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1.i32(ptr addrspace(1) %to, i16 0, i32 -16, i32 159744)
  %value = load i32, ptr addrspace(7) %source
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %value, ptr addrspace(8) %target, i32 0, i32 0, i32 0)
  ret void
}

declare ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1.i32(ptr addrspace(1), i16 %stride, i32 %extent, i32)
declare ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1.i32(ptr addrspace(1), i16 %stride, i32 %extent, i32)
