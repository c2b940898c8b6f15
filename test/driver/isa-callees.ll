; The registers of the functions that a kernel calls are checked too. A modifier is no register.
; RUN: mlir-hsaco %s --chip gfx1030 --emit isa -o %t.s && grep 'image_load.* a16' %t.s
; RUN: mlir-hsaco %t.s -q -o %t 2>&1 | count 0
; RUN: sed 's/s_nop 7/v_mov_b32 v200, 0/' %t.s | not mlir-hsaco - -o %t 2>&1 | FileCheck %s
; CHECK: <stdin>:{{[0-9]+}}:{{[0-9]+}}: error: kernel 'k' uses v200, but its .amdhsa_next_free_vgpr is

define internal void @helper() noinline {
  call void asm sideeffect "s_nop 7", ""()
  ret void
}

define amdgpu_kernel void @k(ptr %out, <8 x i32> %image, i16 %x) {
  call void @helper()
  %texel = call float @llvm.amdgcn.image.load.1d.f32.i16(i32 1, i16 %x, <8 x i32> %image, i32 0, i32 0)
  store float %texel, ptr %out
  ret void
}
