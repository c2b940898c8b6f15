; Every lane supplies a part of the matrices, and only some lanes store the product. The faulty
; code moves the multiplication into the branch, where the other lanes are off.
; RUN: %both-ways %s gfx1100
; RUN: %both-ways %s gfx1151 -O3
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}product:
; FAULT-NOT: v_wmma
; FAULT: s_cbranch_execz
; FAULT: v_wmma_f32_16x16x16_f16
; CHECK-LABEL: {{^}}product:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_wmma_f32_16x16x16_f16
; CHECK: {{v_cmpx|saveexec}}
define amdgpu_kernel void @product(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <16 x half>, ptr addrspace(1) %in, i32 %lane
  %a = load <16 x half>, ptr addrspace(1) %from
  %r = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %a, <16 x half> %a, <8 x float> zeroinitializer)
  %inside = icmp ult i32 %lane, 5
  br i1 %inside, label %write, label %done
write:
  %to = getelementptr <8 x float>, ptr addrspace(1) %out, i32 %lane
  store <8 x float> %r, ptr addrspace(1) %to
  br label %done
done:
  ret void
}
