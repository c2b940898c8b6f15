// LLVM's printer keeps the target id of its first module, which a function's features decide.

// RUN: %hsaco-opt %s --mlir-disable-threading --gpu-to-hsaco=chip=gfx90a | FileCheck %s
// CHECK:      gpu.module @with_xnack {{.*}}gfx90a:xnack+
// CHECK:      gpu.module @without
// CHECK-NOT:  xnack

gpu.module @with_xnack {
  llvm.func @first() attributes {gpu.kernel, rocdl.kernel, target_features = #llvm.target_features<["+xnack"]>} {
    llvm.return
  }
}
gpu.module @without {
  llvm.func @second() attributes {gpu.kernel, rocdl.kernel} {
    llvm.return
  }
}
