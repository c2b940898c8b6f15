// A math intrinsic that the back end cannot lower calls the function of its name and type.
// RUN: %hsaco-opt %s --gpu-to-hsaco='chip=gfx942 opt-level=0' | %inspect isa > %t
// RUN: FileCheck %s --input-file=%t
// RUN: not grep __ocml_sqrt %t

gpu.module @math {
  // CHECK-DAG: <__ocml_tanh_f32>:
  llvm.func @use_tanh(%out: !llvm.ptr<1>, %x: f32) attributes {rocdl.kernel} {
    %r = llvm.intr.tanh(%x) : (f32) -> f32
    llvm.store %r, %out : f32, !llvm.ptr<1>
    llvm.return
  }
  // CHECK-DAG: <__ocml_cos_f64>:
  llvm.func @use_cos(%out: !llvm.ptr<1>, %x: vector<2xf64>) attributes {rocdl.kernel} {
    %r = llvm.intr.cos(%x) : (vector<2xf64>) -> vector<2xf64>
    llvm.store %r, %out : vector<2xf64>, !llvm.ptr<1>
    llvm.return
  }
  // CHECK-DAG: <__ocml_atan_f32>:
  llvm.func @use_atan(%out: !llvm.ptr<1>, %x: bf16) attributes {rocdl.kernel} {
    %r = llvm.intr.atan(%x) : (bf16) -> bf16
    llvm.store %r, %out : bf16, !llvm.ptr<1>
    llvm.return
  }
  // The back end has this one.
  llvm.func @use_sqrt(%out: !llvm.ptr<1>, %x: f64) attributes {rocdl.kernel} {
    %r = llvm.intr.sqrt(%x) : (f64) -> f64
    llvm.store %r, %out : f64, !llvm.ptr<1>
    llvm.return
  }
}
