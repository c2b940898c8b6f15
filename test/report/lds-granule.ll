; Occupancy counts LDS in the blocks that the chip allocates.
; RUN: waves() { sed s/BYTES/$2/ %s | mlir-hsaco - --chip $1 -q -o %t && mlir-hsaco inspect %t --json | sed -n 's/.*"occupancy": \([0-9]*\).*/\1/p'; }
; RUN: waves gfx950 32768 | grep -x 4
; RUN: waves gfx950 32000 | grep -x 5
; RUN: waves gfx942 13000 | grep -x 4
; RUN: waves gfx942 12800 | grep -x 5
; RUN: waves gfx1100 26000 | grep -x 8
; RUN: waves gfx1100 25600 | grep -x 10

@tile = internal addrspace(3) global [BYTES x i8] poison

define amdgpu_kernel void @k(i32 %at) "amdgpu-flat-work-group-size"="256,256" {
  %cell = getelementptr i8, ptr addrspace(3) @tile, i32 %at
  store volatile i8 0, ptr addrspace(3) %cell
  ret void
}
