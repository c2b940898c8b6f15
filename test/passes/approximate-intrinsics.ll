; These intrinsics have the library's accuracy. For f32 and f16, `afn` or an option makes them the
; hardware's approximations.

; RUN: for type in double float half; do \
; RUN:   sed "s/double/$type/g" %s | mlir-hsaco - --chip gfx942 -O0 --emit llvm \
; RUN:     | FileCheck %s --check-prefix=LIBRARY || exit 1; \
; RUN: done
; LIBRARY-DAG: __ocml_sin_f
; LIBRARY-DAG: __ocml_cos_f
; LIBRARY-DAG: __ocml_pow_f

; RUN: for type in float half; do \
; RUN:   sed "s/call double/call afn double/; s/double/$type/g" %s | %compile - --chip gfx942 | %isa > %t \
; RUN:     && FileCheck %s < %t || exit 1; \
; RUN: done
; RUN: sed s/double/float/g %s | %compile - --chip gfx942 --unsafe-math | %isa | FileCheck %s
; CHECK-DAG: v_sin_f{{32|16}}
; CHECK-DAG: v_cos_f{{32|16}}
; CHECK-DAG: v_log_f{{32|16}}
; CHECK-DAG: v_exp_f{{32|16}}

define amdgpu_kernel void @waves(ptr %out, double %x, double %y) {
  %sine = call double @llvm.sin(double %x)
  %cosine = call double @llvm.cos(double %y)
  %power = call double @llvm.pow(double %sine, double %cosine)
  store double %power, ptr %out
  ret void
}
