; A host may pass the address of `bump`. The faulty code traps where that uses LDS.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

@count = internal addrspace(3) global i32 poison

; FAULT-LABEL: {{^}}bump:
; FAULT: s_trap
; CHECK-LABEL: {{^}}bump:
; CHECK-NOT: s_trap
; CHECK: ds_add
define void @bump() {
  %old = atomicrmw volatile add ptr addrspace(3) @count, i32 1 monotonic
  ret void
}

define amdgpu_kernel void @run(ptr %function) {
  call void %function()
  ret void
}
