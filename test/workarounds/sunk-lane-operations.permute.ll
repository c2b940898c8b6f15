; Lane 0 stores a value that it reads from another lane. The faulty code moves the read into the
; branch, where that lane is off.
; RUN: %both-ways %s gfx1201
; RUN: %both-ways %s gfx1250
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}row:
; FAULT: {{v_cmpx|saveexec}}
; FAULT: v_permlane16_var_b32
; CHECK-LABEL: {{^}}row:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_permlane16_var_b32
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @row(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.permlane16.var(i32 0, i32 %lane, i32 7, i1 false, i1 false)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; FAULT-LABEL: {{^}}other_row:
; FAULT: {{v_cmpx|saveexec}}
; FAULT: v_permlanex16_var_b32
; CHECK-LABEL: {{^}}other_row:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_permlanex16_var_b32
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @other_row(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.permlanex16.var(i32 0, i32 %lane, i32 7, i1 false, i1 false)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
