// A denormal mode that the input states holds in each version, in the spellings of LLVM 22 too.
// RUN: mlir-hsaco %s --chip gfx90a --emit isa | FileCheck %s

gpu.module @modes {
  // CHECK: .amdhsa_float_denorm_mode_32 0
  // CHECK: .amdhsa_float_denorm_mode_16_64 3
  llvm.func @attribute() attributes {rocdl.kernel, denormal_fp_math_f32 = "preserve-sign"} {
    llvm.return
  }
  // CHECK: .amdhsa_float_denorm_mode_32 3
  // CHECK: .amdhsa_float_denorm_mode_16_64 0
  llvm.func @strings() attributes {rocdl.kernel, passthrough = [["denormal-fp-math", "preserve-sign,preserve-sign"], ["denormal-fp-math-f32", "ieee"]]} {
    llvm.return
  }
}
