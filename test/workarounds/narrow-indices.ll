; An 8-bit index wraps round. The faulty code adds its constant to the address.
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}wrap:
; FAULT: offset:400
; CHECK-LABEL: {{^}}wrap:
; CHECK-NOT: offset:400
; CHECK: s_setpc
define i32 @wrap(ptr addrspace(1) %table, i8 %i) {
  %next = add i8 %i, 100
  %wide = sext i8 %next to i64
  %place = getelementptr inbounds i32, ptr addrspace(1) %table, i64 %wide
  %r = load i32, ptr addrspace(1) %place
  ret i32 %r
}
