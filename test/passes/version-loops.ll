; RUN: %scratch && counts() { \
; RUN:   mlir-hsaco %s --chip gfx942 -q --report-dir report "$@" && grep -h '^      "\(name\|versioned_loops\)"' report/*; \
; RUN: }
; RUN: counts | FileCheck %s
; RUN: counts -O1 --version-loops | FileCheck %s
; RUN: counts -O1 | not grep 'versioned_loops": [1-9]'
; RUN: counts --version-loops=false | not grep 'versioned_loops": [1-9]'

; A kernel with nothing to gain keeps its code.
; RUN: rest() { mlir-hsaco %s --chip gfx942 --emit isa "$@" | sed -n '/^volatile:/,/^last:/p'; }
; RUN: rest > with && grep -q '^contracted:' with && rest --version-loops=false | diff - with

; The loop that runs when the test passes stores nothing, and the other is as it was.
; RUN: mlir-hsaco %s --chip gfx942 --emit llvm | FileCheck %s --check-prefix=IR
; IR-LABEL: @plain(
; IR:         icmp ugt i64
; IR:         phi float
; IR-LABEL: @proven(
; IR-NOT:     icmp ugt i64
; IR:         phi float
; IR-COUNT-1: store float
; IR-NOT:     store float
; IR-LABEL: @volatile(

; CHECK:      "plain"
; CHECK-NEXT: "versioned_loops": 1
define amdgpu_kernel void @plain(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "proven"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @proven(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "volatile"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @volatile(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %new = fadd float %old, %x
  store volatile float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "atomic"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @atomic(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load atomic float, ptr addrspace(1) %at monotonic, align 4
  %old = load float, ptr addrspace(1) %sum
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "barrier"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @barrier(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  call void @llvm.amdgcn.s.barrier()
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "fence"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @fence(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  fence syncscope("workgroup") release
  %new = fadd float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "convergent"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @convergent(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %y = call float @llvm.amdgcn.readfirstlane(float %x)
  %new = fadd float %old, %y
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "reassociated"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @reassociated(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %new = fadd reassoc nsz float %old, %x
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK:      "contracted"
; CHECK-NEXT: "versioned_loops": 0
define amdgpu_kernel void @contracted(ptr addrspace(1) %in, ptr addrspace(1) %sum, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %x = load float, ptr addrspace(1) %at
  %old = load float, ptr addrspace(1) %sum
  %y = fmul contract float %x, %x
  %new = fadd contract float %old, %y
  store float %new, ptr addrspace(1) %sum
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

define amdgpu_kernel void @last() {
  ret void
}
