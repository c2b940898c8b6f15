; Puts a 16-bit value above the constant 0x201. The faulty code puts the constant in both halves.
; RUN: %both-ways %s gfx1100
target triple = "amdgcn-amd-amdhsa"

; FAULT-LABEL: {{^}}shifted:
; FAULT: v_or_b16 {{v[0-9]+}}.h, {{.*}}0x201
; CHECK-LABEL: {{^}}shifted:
; CHECK-NOT: v_or_b16 {{v[0-9]+}}.h, {{.*}}0x201
; CHECK: s_endpgm
define amdgpu_kernel void @shifted(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %x = load i16, ptr addrspace(1) %mine
  %square = mul i16 %x, %x
  %wide = zext i16 %square to i32
  %high = shl i32 %wide, 16
  %both = or i32 %high, 513
  store i32 %both, ptr addrspace(1) %mine
  ret void
}

; FAULT-LABEL: {{^}}bytes:
; FAULT: v_or_b16 {{v[0-9]+}}.h, {{.*}}0x201
; CHECK-LABEL: {{^}}bytes:
; CHECK-NOT: v_or_b16 {{v[0-9]+}}.h, {{.*}}0x201
; CHECK: s_endpgm
define amdgpu_kernel void @bytes(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %byte = load i8, ptr addrspace(1) %mine
  %bytes = insertelement <4 x i8> <i8 1, i8 2, i8 3, i8 poison>, i8 %byte, i64 3
  %float = bitcast <4 x i8> %bytes to float
  %twice = fadd float %float, %float
  store float %twice, ptr addrspace(1) %mine
  ret void
}
