; A scratch address has 32 bits, and still wraps there once the copy is read from the arguments.
; RUN: mlir-hsaco %s --chip gfx942 --emit llvm | FileCheck %s

; 2^30 + 1 elements of four bytes are four bytes.
; CHECK-LABEL: @product_wraps
; CHECK-NOT: alloca
; CHECK: getelementptr {{.*}}i8, ptr addrspace(4) %{{.*}}, i64 4{{$}}
define amdgpu_kernel void @product_wraps(ptr %out, [4 x i32] %values) {
  %copy = alloca [4 x i32], addrspace(5)
  store [4 x i32] %values, ptr addrspace(5) %copy
  %place = getelementptr i32, ptr addrspace(5) %copy, i32 1073741825
  %value = load i32, ptr addrspace(5) %place
  store i32 %value, ptr %out
  ret void
}

; 2^32 - 1 is one step back.
; CHECK-LABEL: @index_wraps
; CHECK-NOT: alloca
; CHECK: getelementptr {{.*}}i8, ptr addrspace(4) %{{.*}}, i64 8{{$}}
define amdgpu_kernel void @index_wraps(ptr %out, [4 x i32] %values) {
  %copy = alloca [4 x i32], addrspace(5)
  store [4 x i32] %values, ptr addrspace(5) %copy
  %index = zext i32 -1 to i64
  %last = getelementptr i32, ptr addrspace(5) %copy, i32 3
  %place = getelementptr i32, ptr addrspace(5) %last, i64 %index
  %value = load i32, ptr addrspace(5) %place
  store i32 %value, ptr %out
  ret void
}
