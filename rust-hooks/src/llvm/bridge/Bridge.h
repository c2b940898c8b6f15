// The bridge fills the gaps in LLVM's C API and holds no policy.
// mod.rs declares its functions.

#ifndef MLIR_HSACO_BRIDGE_H
#define MLIR_HSACO_BRIDGE_H

#include "Requests.h"

#include "llvm-c/Core.h"
#include "llvm/ADT/ArrayRef.h"

#include <memory>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir_hsaco {

/// `members` must include all that they refer to.
std::unique_ptr<llvm::Module> extract(const llvm::Module &module,
                                      llvm::ArrayRef<LLVMValueRef> members);

/// Bytes for Rust to own.
inline LLVMMemoryBufferRef toBuffer(llvm::StringRef bytes) {
  return LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.data(), bytes.size(),
                                                   "");
}

inline llvm::TargetMachine &unwrapMachine(LLVMTargetMachineRef machine) {
  return *reinterpret_cast<llvm::TargetMachine *>(machine);
}

} // namespace mlir_hsaco

#endif
