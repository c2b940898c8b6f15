; Every lane supplies a part of the scaled matrices, and only some lanes store the product. The
; faulty code moves the multiplication into the branch, where the other lanes are off.
; RUN: %both-ways %s gfx950
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}product:
; FAULT-NOT: v_mfma
; FAULT: s_cbranch_execz
; FAULT: v_mfma_scale_f32_16x16x128_f8f6f4
; CHECK-LABEL: {{^}}product:
; CHECK-NOT: saveexec
; CHECK: v_mfma_scale_f32_16x16x128_f8f6f4
; CHECK: saveexec
define amdgpu_kernel void @product(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %scale) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %lane
  %a = load <8 x i32>, ptr addrspace(1) %from
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<8 x i32> %a, <8 x i32> %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0, i32 %scale, i32 0, i32 %scale)
  %inside = icmp ult i32 %lane, 5
  br i1 %inside, label %write, label %done
write:
  %to = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %lane
  store <4 x float> %r, ptr addrspace(1) %to
  br label %done
done:
  ret void
}
