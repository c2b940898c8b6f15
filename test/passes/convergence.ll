; Whatever reaches an operation between lanes is convergent, so its calls stay in their branches.
; RUN: mlir-hsaco %s --chip gfx942 --emit llvm | FileCheck %s

define internal i64 @vote(i1 %x) noinline {
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %x)
  ret i64 %lanes
}

define internal i64 @relay(i1 %x) noinline {
  %lanes = call i64 @vote(i1 %x)
  ret i64 %lanes
}

; CHECK-LABEL: @twins(
; CHECK: br i1
; CHECK-COUNT-2: call {{.*}} @relay(
define amdgpu_kernel void @twins(ptr %out, i1 %x) {
  %me = call i32 @llvm.amdgcn.workitem.id.x()
  %is_odd = trunc i32 %me to i1
  br i1 %is_odd, label %odd, label %even
odd:
  %a = call i64 @relay(i1 %x)
  br label %done
even:
  %b = call i64 @relay(i1 %x)
  br label %done
done:
  %lanes = phi i64 [ %a, %odd ], [ %b, %even ]
  %to = getelementptr i64, ptr %out, i32 %me
  store i64 %lanes, ptr %to
  ret void
}
