; The assembly text of a module with constructors uses symbols that the linker defines.
; RUN: mlir-hsaco %s --chip gfx942 --emit isa | mlir-hsaco - -o %t.hsaco 2>&1 | FileCheck %s
; CHECK: amdgcn.device.init
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
@state = addrspace(1) global i32 0
define internal void @start() {
  store volatile i32 1, ptr addrspace(1) @state
  ret void
}
define amdgpu_kernel void @kernel() {
  ret void
}
