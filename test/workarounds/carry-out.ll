; Asks whether a wrapped sum overflows when a carry is added. The faulty code adds all three at once.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}overflows:
; FAULT-NOT: {{v_add(_nc)?_u32}}
; FAULT: s_setpc
; CHECK-LABEL: {{^}}overflows:
; CHECK: {{add(_nc)?_u32}}
; CHECK: s_setpc
define { i32, i1 } @overflows(i32 %a, i32 %b, i32 %c, i32 %d) {
  %low = call { i32, i1 } @llvm.uadd.with.overflow(i32 %c, i32 %d)
  %bit = extractvalue { i32, i1 } %low, 1
  %word = extractvalue { i32, i1 } %low, 0
  store i32 %word, ptr addrspace(1) null
  %carry = zext i1 %bit to i32
  %sum = add i32 %a, %b
  %r = call { i32, i1 } @llvm.uadd.with.overflow(i32 %sum, i32 %carry)
  ret { i32, i1 } %r
}
