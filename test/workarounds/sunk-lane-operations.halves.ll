; Lane 0 stores a value that it reads from another lane. The faulty code moves the read into the
; branch, where that lane is off.
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}other_half:
; FAULT: {{v_cmpx|saveexec}}
; FAULT: v_permlane64_b32
; CHECK-LABEL: {{^}}other_half:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_permlane64_b32
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @other_half(ptr addrspace(1) %out) "target-features"="+wavefrontsize64" {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.permlane64(i32 %lane)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
