target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @stubborn(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %id, i32 257, i32 15, i32 15, i1 true)
  %result = call i32 asm "v_subrev_u32_dpp $0, $1, $2 row_shl:1", "=v,v,v"(i32 %moved, i32 %id)
  store i32 %result, ptr addrspace(1) %data
  ret void
}
