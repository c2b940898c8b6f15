// A hit gives a compile's warnings and report, at its own module's operations.

// RUN: %scratch && grep -v '^//' %s > one.mlir
// RUN: sed s/@first/@second/ one.mlir | cat one.mlir - > two.mlir
// RUN: compile() { %hsaco-opt two.mlir --mlir-print-op-on-diagnostic=false --gpu-to-hsaco="chip=gfx90a opt-level=0 $2" -o $1.mlir 2> $1.log; }
// RUN: compile expected 'cache=false report-dir=expected'
// RUN: FileCheck %s < expected.log
// CHECK: two.mlir:{{[2-9]}}:{{[0-9]+}}: warning: {{.*}}recurs
// CHECK: two.mlir:{{1[4-9]|2[0-9]}}:{{[0-9]+}}: warning: {{.*}}recurs

// RUN: for run in cold warm; do \
// RUN:   compile $run "cache-dir=cache report-dir=$run" && diff $run.mlir expected.mlir || exit 1; \
// RUN:   diff $run.log expected.log && diff -r $run expected || exit 1; \
// RUN: done
// RUN: ls cache/*.hsaco-cache | count 1

gpu.module @first {
  llvm.func @descend(%out: !llvm.ptr<1>, %value: i32) {
    llvm.call @descend(%out, %value) : (!llvm.ptr<1>, i32) -> ()
    llvm.store volatile %value, %out : i32, !llvm.ptr<1>
    llvm.return
  }
  llvm.func @kernel(%out: !llvm.ptr<1>, %value: i32) attributes {gpu.kernel, rocdl.kernel} {
    llvm.call @descend(%out, %value) : (!llvm.ptr<1>, i32) -> ()
    llvm.return
  }
}
