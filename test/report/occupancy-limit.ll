; The report names what limits the occupancy. Promoted LDS counts as static LDS does.

; RUN: rm -rf %t
; RUN: mlir-hsaco %s -q --chip gfx942 --max-work-group-size 256 --report-dir %t -o %t.hsaco
; RUN: FileCheck %s < %t/occupancy-limit.gfx942.json
; RUN: mlir-hsaco %s -q --chip gfx942 --max-work-group-size 256 --report-dir %t -o %t.hsaco --dynamic-lds-threshold 0
; RUN: FileCheck %s < %t/occupancy-limit.gfx942.json

@tile = internal addrspace(3) global [20000 x i8] poison

; CHECK:      "occupancy": 8,
; CHECK-NEXT: "occupancy_limit": "chip",
define amdgpu_kernel void @by_chip() {
  ret void
}

; CHECK:      "occupancy": 6,
; CHECK-NEXT: "occupancy_limit": "work-group-size",
define amdgpu_kernel void @by_work_group_size() "amdgpu-flat-work-group-size"="768,768" {
  ret void
}

; CHECK:      "occupancy": 3,
; CHECK-NEXT: "occupancy_limit": "lds",
define amdgpu_kernel void @by_lds() {
  store volatile i8 0, ptr addrspace(3) @tile
  ret void
}

; CHECK:      "occupancy": 4,
; CHECK-NEXT: "occupancy_limit": "vgprs",
define amdgpu_kernel void @by_vgprs() {
  call void asm sideeffect "", "~{v127}"()
  ret void
}

; LLVM 23 counts the trap handler's too.
; CHECK:      "occupancy": {{7|6}},
; CHECK-NEXT: "occupancy_limit": "sgprs",
define amdgpu_kernel void @by_sgprs() {
  call void asm sideeffect "", "~{s99}"()
  ret void
}

; CHECK:      "occupancy": 2,
; CHECK-NEXT: "occupancy_limit": "waves-per-eu",
define amdgpu_kernel void @by_waves_per_eu() "amdgpu-waves-per-eu"="1,2" {
  ret void
}
