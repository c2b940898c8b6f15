// Finds a hidden copy of a library in the program that calls us. Such a copy
// has no symbols to look up, but it has the library's messages.

#include "LoadedObjects.h"
#include "support/Ffi.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"

#include <cstring>
#include <execinfo.h>

using namespace mlir_hsaco;

namespace {
bool hasConstant(const LoadedObject &object, llvm::StringRef text) {
  for (const auto &segment :
       llvm::ArrayRef(object.segments, object.segmentCount)) {
    auto *start = reinterpret_cast<const void *>(object.bias + segment.p_vaddr);
    if (segment.p_type == PT_LOAD &&
        (segment.p_flags & (PF_R | PF_W)) == PF_R &&
        memmem(start, segment.p_filesz, text.data(), text.size()))
      return true;
  }
  return false;
}
} // namespace

/// Gives the path of each file on the call stack that has `text` among its
/// constants, up to the one that `known` is in. Ours and LLVM's are left out.
extern "C" void mlirHsacoFindCallersWith(Str text, const void *known,
                                         Sink sink) {
  uintptr_t ours = objectAt(reinterpret_cast<void *>(hasConstant)).begin;
  uintptr_t knownCopy = objectAt(known).begin;
  llvm::SmallDenseSet<uintptr_t> seen = {ours, llvmObject().begin};
  void *frames[64];
  for (void *frame :
       llvm::ArrayRef(frames, backtrace(frames, std::size(frames)))) {
    LoadedObject caller = objectAt(frame);
    // What called the known copy uses that one. Searching `mlir-opt` all the
    // same would page in megabytes at every start. A copy linked into our own
    // file is always on the stack, so it tells nothing of the callers.
    if (caller.begin == knownCopy && knownCopy != ours)
      return;
    if (seen.insert(caller.begin).second && hasConstant(caller, text.ref()))
      sink(caller.path);
  }
}
