; A spill to scratch is a warning, an error or nothing, whether or not the cache has the result.

; RUN: rm -rf %t && mkdir %t
; DEFINE: %{compile} = mlir-hsaco %s -q --chip gfx942 --cache-dir %t/cache
; DEFINE: %{tight} = %{compile} --max-work-group-size 1024
; RUN: %{tight} -o %t/warned 2>&1 | FileCheck %s -DSEVERITY=warning
; RUN: %{tight} -o %t/warned 2>&1 | FileCheck %s -DSEVERITY=warning
; RUN: %{tight} -o %t/ignored --on-spill ignore 2>&1 | count 0
; RUN: cmp %t/warned %t/ignored
; RUN: not %{tight} -o %t/refused --on-spill error --report-dir %t 2>&1 | FileCheck %s -DSEVERITY=error
; RUN: test ! -e %t/refused

; The report of a refused module says how bad it is.
; RUN: grep '"vgpr_spills": [1-9]' %t/on-spill.gfx942.json

; No spill, and level 0, which spills by design.
; RUN: %{compile} --max-work-group-size 256 -o %t/roomy --on-spill error 2>&1 | count 0
; RUN: %{tight} -o %t/unoptimized --on-spill error -O0 2>&1 | count 0

; CHECK: on-spill.ll:[[#@LINE+1]]:1: [[SEVERITY]]: kernel 'many_values' spills {{[0-9]+}} VGPRs, and uses {{[0-9]+}} bytes of scratch
define amdgpu_kernel void @many_values(ptr addrspace(1) %values) {
  %all = load volatile <160 x i32>, ptr addrspace(1) %values, align 16
  store volatile <160 x i32> %all, ptr addrspace(1) %values, align 16
  ret void
}
