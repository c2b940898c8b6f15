; Keeps a copy of a private array, and stores it back in another block. LLVM crashes as it moves the
; array to registers: it still refers to the load, which it has deleted.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT: LLVM {{crashed|ran out of stack}}
; CHECK-LABEL: {{^}}undo:
; CHECK-NOT: scratch_
; CHECK: global_store
; CHECK: ScratchSize: 0
define amdgpu_kernel void @undo(ptr addrspace(1) %data, i32 %i, i32 %n) {
entry:
  %row = alloca [8 x i32], addrspace(5)
  %all = load <8 x i32>, ptr addrspace(1) %data
  store <8 x i32> %all, ptr addrspace(5) %row
  %p = getelementptr i32, ptr addrspace(5) %row, i32 %i
  store i32 %n, ptr addrspace(5) %p
  %c = icmp sgt i32 %n, 3
  br i1 %c, label %try, label %done
try:
  %saved = load <8 x i32>, ptr addrspace(5) %row
  %q = getelementptr i32, ptr addrspace(5) %row, i32 %n
  store i32 0, ptr addrspace(5) %q
  %t = load i32, ptr addrspace(5) %p
  %bad = icmp eq i32 %t, 0
  br i1 %bad, label %restore, label %done
restore:
  store <8 x i32> %saved, ptr addrspace(5) %row
  br label %done
done:
  %r = load i32, ptr addrspace(5) %p
  store i32 %r, ptr addrspace(1) %data
  ret void
}
