; Lane 0 stores a value that it reads from another lane. The faulty code moves the read into the
; branch, where that lane is off.
; RUN: %both-ways %s gfx1250
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}butterfly:
; FAULT: {{v_cmpx|saveexec}}
; FAULT: v_permlane_xor_b32
; CHECK-LABEL: {{^}}butterfly:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_permlane_xor_b32
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @butterfly(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.permlane.xor(i32 %lane, i32 1, i32 32)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; FAULT-LABEL: {{^}}broadcast:
; FAULT: {{v_cmpx|saveexec}}
; FAULT: v_permlane_bcast_b32
; CHECK-LABEL: {{^}}broadcast:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_permlane_bcast_b32
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @broadcast(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.permlane.bcast(i32 %lane, i32 3, i32 32)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
