; A kernel may run for ever, though some of its paths are undefined.
; RUN: %compile %s --chip gfx942 | %isa | FileCheck %s
; CHECK: global_store_dword

define amdgpu_kernel void @poll(ptr %mailbox) {
entry:
  br label %wait
wait:
  %request = load volatile i32, ptr %mailbox
  switch i32 %request, label %never [ i32 0, label %wait  i32 1, label %read  i32 5, label %write ]
read:
  %byte = load volatile i8, ptr %mailbox
  br label %wait
write:
  store volatile i32 0, ptr %mailbox
  br label %wait
never:
  unreachable
}
