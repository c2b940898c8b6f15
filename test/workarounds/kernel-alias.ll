; An exported alias of a kernel gets a descriptor and metadata of its own.
; RUN: %both-ways %s gfx942
target triple = "amdgcn-amd-amdhsa"

; FAULT-NOT: .amdhsa_kernel fill{{$}}
; FAULT: .amdhsa_kernel hidden.fill
; FAULT-NOT: .amdhsa_kernel fill{{$}}
; CHECK: .amdhsa_kernel fill{{$}}
; CHECK: .name: fill{{$}}
@fill = alias void (ptr addrspace(1)), ptr @hidden.fill
define internal amdgpu_kernel void @hidden.fill(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  ret void
}
