// All that the C++ side does differently for each version of MLIR.

#ifndef MLIR_HSACO_MLIR_BRIDGE_VERSION_H
#define MLIR_HSACO_MLIR_BRIDGE_VERSION_H

#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "llvm/Config/llvm-config.h"

// PassFlag.cpp mirrors a private type, which is the same in these versions.
static_assert(LLVM_VERSION_MAJOR == 22 || LLVM_VERSION_MAJOR == 23,
              "CONTRIBUTING.md says how to add a version of LLVM");

namespace mlir_hsaco::mlir_bridge::version {

inline void populateMultiReduction(mlir::RewritePatternSet &set) {
  using namespace mlir::vector;
  auto kind = VectorMultiReductionLowering::InnerParallel;
#if LLVM_VERSION_MAJOR == 22
  populateVectorMultiReductionLoweringPatterns(set, kind);
#else
  populateVectorMultiReductionReorderPatterns(set, kind);
  populateVectorMultiReductionFlatteningPatterns(set, kind);
  populateVectorMultiReductionUnrollingPatterns(set, kind);
#endif
}

inline auto dialectNames(const mlir::DialectRegistry &registry) {
#if LLVM_VERSION_MAJOR == 22
  return registry.getDialectNames();
#else
  return registry.getRegisteredDialectNames();
#endif
}

} // namespace mlir_hsaco::mlir_bridge::version

#endif
