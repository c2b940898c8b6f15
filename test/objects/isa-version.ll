; The device libraries' ISA version is AMD's own for each generic chip.
; RUN: version() { %compile %s --chip $1 --emit llvm | grep "store i32 $2,"; }
; RUN: version gfx9-generic 9000 && version gfx9-4-generic 9402 && version gfx10-3-generic 10300
; RUN: version gfx11-generic 11003 && version gfx12-generic 12000 && version gfx90a 9010

@__oclc_ISA_version = external addrspace(4) constant i32

define amdgpu_kernel void @ask(ptr %out) {
  %version = load i32, ptr addrspace(4) @__oclc_ISA_version
  store i32 %version, ptr %out
  ret void
}
