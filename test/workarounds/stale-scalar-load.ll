; The kernel takes a lock, then reads what the last holder wrote. The faulty code reads it through
; the scalar cache, which an acquire does not invalidate.
; RUN: %both-ways %s gfx90a
; RUN: %both-ways %s gfx942
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1201
target triple = "amdgcn-amd-amdhsa"

@lock = protected addrspace(1) global i32 0
@message = protected addrspace(1) global i32 0

; FAULT-LABEL: {{^}}acquire_exchange:
; FAULT: global_atomic_swap
; FAULT: s_load_{{dword|b32}} s
; CHECK-LABEL: {{^}}acquire_exchange:
; CHECK: global_atomic_swap
; CHECK: global_load_{{dword|b32}} v
define amdgpu_kernel void @acquire_exchange(ptr addrspace(1) %out) {
entry:
  br label %wait
wait:
  %held = atomicrmw xchg ptr addrspace(1) @lock, i32 1 syncscope("agent") acquire
  %again = icmp ne i32 %held, 0
  br i1 %again, label %wait, label %read
read:
  %value = load i32, ptr addrspace(1) @message
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; Here the optimiser has already marked the load as !amdgpu.noclobber.
; FAULT-LABEL: {{^}}acquire_fence:
; FAULT: global_atomic_swap
; FAULT: s_load_{{dword|b32}} {{.*}}, 0x100
; CHECK-LABEL: {{^}}acquire_fence:
; CHECK: global_atomic_swap
; CHECK: global_load_{{dword|b32}} {{.*}} offset:256
define amdgpu_kernel void @acquire_fence(ptr addrspace(1) %lock, ptr addrspace(1) %out) {
entry:
  br label %wait
wait:
  %held = atomicrmw xchg ptr addrspace(1) %lock, i32 1 syncscope("agent") monotonic
  %again = icmp ne i32 %held, 0
  br i1 %again, label %wait, label %read
read:
  fence syncscope("agent") acquire
  %message = getelementptr inbounds i8, ptr addrspace(1) %lock, i64 256
  %value = load i32, ptr addrspace(1) %message
  store i32 %value, ptr addrspace(1) %out
  ret void
}
