// Ends the back end early. Its pass manager has no way to stop, and a jump out
// of it would leak, so the passes that are left get nothing to work on.

#ifndef MLIR_HSACO_CHECKPOINT_H
#define MLIR_HSACO_CHECKPOINT_H

#include "host/Guard.h"

#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

namespace mlir_hsaco {

class Checkpoint : public llvm::FunctionPass {
  static inline char id = 0;

public:
  Checkpoint() : FunctionPass(id) {}

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.setPreservesAll();
  }

  bool runOnFunction(llvm::Function &function) override {
    if (function.hasAvailableExternallyLinkage() || !shouldStop())
      return false;
    for (llvm::Function &other : *function.getParent())
      if (&other != &function)
        other.deleteBody();
    // Analyses point into this body. Machine passes skip such a linkage, and
    // the other passes that can be skipped heed the attribute.
    function.setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
    function.addFnAttr(llvm::Attribute::OptimizeNone);
    return false;
  }
};

} // namespace mlir_hsaco

#endif
