; HIP takes OpenCL's printf records for its own.
; RUN: mlir-hsaco %s --chip gfx942 -q -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=warning:

@format = private addrspace(4) constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr addrspace(4), ...)

; CHECK: :[[@LINE+1]]:1: warning: 'say' uses OpenCL's printf, whose records crash HIP 5.7 and later
define amdgpu_kernel void @say(i32 %number) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i32 %number)
  ret void
}
