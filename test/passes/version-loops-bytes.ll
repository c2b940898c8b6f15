; A sum of bytes' products stays scalar, since LLVM 22 crashes on its vector form.
; RUN: %compile %s --chip gfx942 -O3 --emit llvm | FileCheck %s --implicit-check-not=vector.reduce
; CHECK: phi i8

define amdgpu_kernel void @dot(ptr %sum, ptr %left, ptr %right, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at.left = getelementptr i8, ptr %left, i64 %i
  %at.right = getelementptr i8, ptr %right, i64 %i
  %x = load i8, ptr %at.left
  %y = load i8, ptr %at.right
  %old = load i8, ptr %sum
  %product = mul i8 %x, %y
  %new = add i8 %old, %product
  store i8 %new, ptr %sum
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
