; Lane 0 stores a value that it reads from another lane. The faulty code moves the read into the
; branch, where that lane is off.
; RUN: %both-ways %s gfx1030
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}eight:
; FAULT: {{v_cmpx|saveexec}}
; FAULT: v_mov_b32_dpp {{.*}} dpp8:
; CHECK-LABEL: {{^}}eight:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_mov_b32_dpp {{.*}} dpp8:
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @eight(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.mov.dpp8(i32 %lane, i32 342391)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
