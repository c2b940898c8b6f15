; The second lane of the `or` is all ones. The faulty code takes another word for it.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}lanes:
; FAULT-NOT: -1
; FAULT: v_sub{{.*}} v0, v0, v1
; CHECK-LABEL: {{^}}lanes:
; CHECK: {{-1|v_add.* 1,}}
; CHECK: s_setpc
define i32 @lanes(i32 %x, i32 %y) {
  %a = insertelement <2 x i32> <i32 poison, i32 -1>, i32 %x, i32 0
  %b = insertelement <2 x i32> <i32 15, i32 poison>, i32 %y, i32 1
  %both = or <2 x i32> %a, %b
  %low = extractelement <2 x i32> %both, i32 0
  %high = extractelement <2 x i32> %both, i32 1
  %r = sub i32 %low, %high
  ret i32 %r
}
