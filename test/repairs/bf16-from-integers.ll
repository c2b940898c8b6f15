; An integer is rounded to bf16 once. Through an f32, these would land on a tie and go to even.
; The operands become constants only after the repair, so that its own arithmetic is folded.
; RUN: mlir-hsaco %s --chip gfx942 --emit llvm | FileCheck %s

define internal void @convert(ptr addrspace(1) %out, i32 %above, <2 x i64> %below) {
  %up = uitofp i32 %above to bfloat
  %down = sitofp <2 x i64> %below to <2 x bfloat>
  store volatile bfloat %up, ptr addrspace(1) %out
  store volatile <2 x bfloat> %down, ptr addrspace(1) %out
  ret void
}

; 2^24 + 2^16 + 1, and 2^24 + 3 * 2^16 - 1 with either sign, are all nearest to 2^24 + 2^17.
; CHECK: store volatile bfloat {{0xR4B81|1.69.*e\+07|f0x4B81}},
; CHECK: store volatile <2 x bfloat> <bfloat {{0xR4B81|1.69.*e\+07|f0x4B81}}, bfloat {{0xRCB81|-1.69.*e\+07|f0xCB81}}>
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  call void @convert(ptr addrspace(1) %out, i32 16842753, <2 x i64> <i64 16973823, i64 -16973823>)
  ret void
}

; RUN: mlir-hsaco %s --chip gfx942 -O0 --emit llvm | not grep 'itofp .* to .*bfloat'
