// The bridge fills the gaps in LLVM's C API. mod.rs declares its functions.
// What needs LLVM's C++ types is decided here too: how input is read, which of
// a library's metadata is dropped, and which math the back end lowers.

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

/// `members` must include all that they refer to. Those after `definedCount`
/// are only declared.
std::unique_ptr<llvm::Module> extract(const llvm::Module &module,
                                      llvm::ArrayRef<LLVMValueRef> members,
                                      size_t definedCount);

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
