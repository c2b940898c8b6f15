; A maximum shows in the descriptor, which reserves enough registers to keep more waves out.

; DEFINE: %{compile} = %compile %s --chip gfx942 --max-work-group-size 256
; RUN: %{compile} | %descriptor | FileCheck %s -DPLAIN=8 -DTILED=104
; RUN: %{compile} --waves-per-eu 1,2 | %descriptor | FileCheck %s -DPLAIN=176 -DTILED=176
; CHECK-LABEL: .amdhsa_kernel plain
; CHECK:       .amdhsa_next_free_vgpr [[PLAIN]]{{$}}
; CHECK-LABEL: .amdhsa_kernel tiled
; CHECK:       .amdhsa_next_free_vgpr [[TILED]]{{$}}
; CHECK-LABEL: .amdhsa_kernel stated
; CHECK:       .amdhsa_next_free_vgpr 136{{$}}

; `auto` follows the work-group size, the LDS (promoted or not) and the chip.
; DEFINE: %{auto} = %compile %s --waves-per-eu auto --emit llvm
; DEFINE: %{check} = FileCheck %s --check-prefix=AUTO
; RUN: %{auto} --chip gfx942 --max-work-group-size 256 | %{check} -DPLAIN=1,8 -DTILED=1,4
; RUN: %{auto} --chip gfx942 --max-work-group-size 768 | %{check} -DPLAIN=3,6 -DTILED=3,6
; RUN: %{auto} --chip gfx942 --dynamic-lds-threshold 0 --max-work-group-size 256 | %{check} -DPLAIN=1,8 -DTILED=1,4
; RUN: %{auto} --chip gfx950 --max-work-group-size 256 | %{check} -DPLAIN=1,8 -DTILED=1,8
; RUN: %{auto} --chip gfx1100 --max-work-group-size 128 | %{check} -DPLAIN=1,16 -DTILED=1,8
; AUTO: @plain({{.*}} [[PLAIN_SET:#[0-9]+]]
; AUTO: @tiled({{.*}} [[TILED_SET:#[0-9]+]]
; AUTO: @stated({{.*}} [[STATED_SET:#[0-9]+]]
; AUTO-DAG: attributes [[PLAIN_SET]] = {{.*}}"amdgpu-waves-per-eu"="[[PLAIN]]"
; AUTO-DAG: attributes [[TILED_SET]] = {{.*}}"amdgpu-waves-per-eu"="[[TILED]]"
; AUTO-DAG: attributes [[STATED_SET]] = {{.*}}"amdgpu-waves-per-eu"="3,3"

; The back end does not know the size of dynamic LDS. With `auto`, it still plans for four waves.
; RUN: %{compile} --dynamic-lds-threshold 0 | %descriptor \
; RUN:   | FileCheck %s -DPLAIN=8 -DTILED=8
; RUN: %{compile} --dynamic-lds-threshold 0 --waves-per-eu auto | %descriptor \
; RUN:   | FileCheck %s -DPLAIN=8 -DTILED=104

; RUN: %compile %s --chip gfx942 --waves-per-eu 1,2 2>&1 > %t \
; RUN:   | FileCheck %s --check-prefix=RAISED
; RAISED: warning: kernel 'plain' gets 4 waves for each execution unit, and not the 2

@tile = internal addrspace(3) global [4096 x i32] poison

define amdgpu_kernel void @plain(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define amdgpu_kernel void @tiled(ptr %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %element = getelementptr i32, ptr addrspace(3) @tile, i32 %id
  store volatile i32 2, ptr addrspace(3) %element
  %value = load volatile i32, ptr addrspace(3) %element
  store i32 %value, ptr %out
  ret void
}

define amdgpu_kernel void @stated(ptr %out) "amdgpu-waves-per-eu"="3,3" {
  store i32 3, ptr %out
  ret void
}
