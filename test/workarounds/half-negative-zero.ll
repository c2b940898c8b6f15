; Packs a half with -0.0 above it. The faulty code clears the upper half, which gives +0.0.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1030
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}inserted:
; FAULT-NOT: 0x8000
; FAULT: v_and_b32_e32 v{{[0-9]+}}, 0xffff,
; CHECK-LABEL: {{^}}inserted:
; CHECK: {{0x(ffff)?8000|rev_b32.*, 1$}}
define <2 x half> @inserted(half %x) {
  %r = insertelement <2 x half> <half poison, half -0.0>, half %x, i32 0
  ret <2 x half> %r
}

; FAULT-LABEL: {{^}}integer:
; FAULT-NOT: 0x8000
; FAULT: v_and_b32_e32 v{{[0-9]+}}, 0xffff,
; CHECK-LABEL: {{^}}integer:
; CHECK: {{0x(ffff)?8000|rev_b32.*, 1$}}
define <2 x half> @integer(i16 %x, <2 x half> %y) {
  %bits = insertelement <2 x i16> <i16 poison, i16 -32768>, i16 %x, i32 0
  %pair = bitcast <2 x i16> %bits to <2 x half>
  %r = fmul <2 x half> %pair, %y
  ret <2 x half> %r
}

; FAULT-LABEL: {{^}}stored:
; FAULT-NOT: 0x8000
; FAULT: v_and_b32_e32 v{{[0-9]+}}, 0xffff,
; CHECK-LABEL: {{^}}stored:
; CHECK: {{0x(ffff)?8000|rev_b32.*, 1$}}
define void @stored(ptr addrspace(1) %out, half %x) {
  %next = getelementptr half, ptr addrspace(1) %out, i32 1
  store half %x, ptr addrspace(1) %out, align 4
  store half -0.0, ptr addrspace(1) %next
  ret void
}
