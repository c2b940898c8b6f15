// LLVM's one fatal-error handler, which is ours only while guarded calls run.

#include "Guard.h"
#include "LoadedObjects.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <mutex>

using namespace mlir_hsaco;

namespace {
struct Handler {
  llvm::fatal_error_handler_t function = nullptr;
  void *data = nullptr;
};

std::mutex handlerMutex;
unsigned handlerUsers = 0;
Handler displaced;

void onFatalError(void *, const char *reason, bool wantsReport) {
  recoverFromFatalError(reason);
  // The host's own error. LLVM ends the process when this returns.
  if (Handler host = displaced; host.function)
    host.function(host.data, reason, wantsReport);
  else
    llvm::errs() << "LLVM ERROR: " << reason << "\n";
}

void setHandler(Handler handler) {
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler(handler.function, handler.data);
}

Handler toHandler(uintptr_t function, uintptr_t data) {
  return {reinterpret_cast<llvm::fatal_error_handler_t>(function),
          reinterpret_cast<void *>(data)};
}

/// The words that start as zero in the file that has LLVM's error handling. A
/// file that BOLT has rewritten has code after these.
std::vector<llvm::ArrayRef<uintptr_t>> zeroedRanges() {
  LoadedObject llvm =
      objectAt(reinterpret_cast<void *>(llvm::remove_fatal_error_handler));
  std::vector<llvm::ArrayRef<uintptr_t>> ranges;
  for (const auto &segment : llvm::ArrayRef(llvm.segments, llvm.segmentCount)) {
    if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_W))
      continue;
    auto wordAt = [&](uintptr_t offset) {
      uintptr_t address = llvm.bias + segment.p_vaddr + offset;
      return reinterpret_cast<const uintptr_t *>(address & -sizeof address);
    };
    ranges.emplace_back(wordAt(segment.p_filesz), wordAt(segment.p_memsz));
  }
  return ranges;
}

/// Where LLVM keeps the handler and its data.
struct Variables {
  const uintptr_t *function = nullptr, *data = nullptr;
};

/// LLVM has no function that tells, so this looks for the two words that
/// installing a handler changes, and then installs what they held before.
Variables findVariables() {
  auto ranges = zeroedRanges();
  std::vector<std::vector<uintptr_t>> copies;
  for (auto range : ranges)
    copies.push_back(range.vec());
  static char marker;
  setHandler({onFatalError, &marker});
  Variables found;
  uintptr_t function = 0, data = 0;
  for (auto [range, copy] : llvm::zip(ranges, copies))
    for (auto [word, earlier] : llvm::zip(range, copy)) {
      if (word == reinterpret_cast<uintptr_t>(onFatalError)) {
        found.function = &word;
        function = earlier;
      }
      if (word == reinterpret_cast<uintptr_t>(&marker)) {
        found.data = &word;
        data = earlier;
      }
    }
  setHandler(toHandler(function, data));
  return found;
}

/// Without the variables, ours is all that can be known to be there.
Handler currentHandler() {
  static Variables variables = findVariables();
  if (!variables.function || !variables.data)
    return {handlerUsers ? onFatalError : nullptr};
  return toHandler(*variables.function, *variables.data);
}
} // namespace

bool mlir_hsaco::acquireFatalErrorHandler(bool mayReplaceHosts) {
  std::lock_guard lock(handlerMutex);
  if (Handler found = currentHandler(); found.function != onFatalError) {
    if (found.function && !mayReplaceHosts)
      return false;
    displaced = found;
    setHandler({onFatalError});
  }
  ++handlerUsers;
  return true;
}

void mlir_hsaco::releaseFatalErrorHandler() {
  std::lock_guard lock(handlerMutex);
  // One that the host has installed in the meantime stays.
  if (handlerUsers == 1 && currentHandler().function == onFatalError)
    setHandler(displaced);
  --handlerUsers;
}
