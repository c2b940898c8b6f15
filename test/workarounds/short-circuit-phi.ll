; Chooses between two words after a short-circuit `or`. The faulty code keeps the choice in a scalar
; register, so that all lanes store the same word.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}choose:
; FAULT: s_or_b64 exec
; FAULT: v_mov_b32_e32 [[WORD:v[0-9]+]], s{{[0-9]+}}
; FAULT: global_store_dword {{.*}}[[WORD]]
; CHECK-LABEL: {{^}}choose:
; CHECK: s_or_b64 exec
; CHECK-NOT: v_mov_b32
; CHECK: global_store_dword
define amdgpu_kernel void @choose(ptr addrspace(1) %data, i32 %mode, i32 %kind) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %next = getelementptr i32, ptr addrspace(1) %data, i32 1
  %first = load i32, ptr addrspace(1) %data
  %second = load i32, ptr addrspace(1) %next
  %always = icmp eq i32 %mode, 0
  br i1 %always, label %near, label %look
look:
  %is_stored = icmp eq i32 %kind, 0
  br i1 %is_stored, label %read, label %compute
read:
  %stored = load i32, ptr addrspace(1) %mine
  br label %test
compute:
  %computed = urem i32 %id, %kind
  br label %test
test:
  %key = phi i32 [ %stored, %read ], [ %computed, %compute ]
  %is_small = icmp slt i32 %key, 5
  br i1 %is_small, label %near, label %join
near:
  store i16 1, ptr addrspace(1) %next
  br label %join
join:
  %word = phi i32 [ %second, %near ], [ %first, %test ]
  store i32 %word, ptr addrspace(1) %mine
  ret void
}
