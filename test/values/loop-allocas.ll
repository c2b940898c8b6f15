; A slot that a loop allocates is one fixed slot, unless a later round still uses an earlier one.
; RUN: %compare-values %s %t
; RUN: mlir-hsaco %s --chip gfx942 -q -o %t/out 2>&1 | FileCheck %s --implicit-check-not=warning:
; CHECK: warning: kernel 'chained' needs a dynamic stack

; LAUNCH: fresh(out, 5, 3) items=1
; EXPECT: out = 4
define amdgpu_kernel void @fresh(ptr %out, i32 %rounds, i32 %at) {
entry:
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %array = alloca [64 x i32], addrspace(5)
  %cell = getelementptr i32, ptr addrspace(5) %array, i32 %at
  store volatile i32 %round, ptr addrspace(5) %cell
  %value = load volatile i32, ptr addrspace(5) %cell
  store i32 %value, ptr %out
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done
done:
  ret void
}

; LAUNCH: chained(out, 5) items=1
; EXPECT: out = 3
define amdgpu_kernel void @chained(ptr %out, i32 %rounds) {
entry:
  %first = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %first
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi ptr addrspace(5) [ %first, %entry ], [ %cell, %loop ]
  %cell = alloca i32, addrspace(5)
  store volatile i32 %round, ptr addrspace(5) %cell
  %value = load volatile i32, ptr addrspace(5) %before
  store i32 %value, ptr %out
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done
done:
  ret void
}
