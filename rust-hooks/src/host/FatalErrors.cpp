// LLVM's one fatal-error handler, which is ours only while guarded calls run.

#include "Guard.h"
#include "LoadedObjects.h"

#include "llvm/ADT/ArrayRef.h"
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

/// Calls `visit` with each word that starts as zero in the file that has LLVM's
/// error handling. A file that BOLT has rewritten has code after these.
template <typename Visit> void forEachZeroedWord(Visit visit) {
  LoadedObject llvm =
      objectAt(reinterpret_cast<void *>(llvm::remove_fatal_error_handler));
  for (const auto &segment : llvm::ArrayRef(llvm.segments, llvm.segmentCount)) {
    if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_W))
      continue;
    uintptr_t begin = llvm.bias + segment.p_vaddr;
    for (uintptr_t word = (begin + segment.p_filesz) & -sizeof word;
         word + sizeof word <= begin + segment.p_memsz; word += sizeof word)
      visit(reinterpret_cast<const uintptr_t *>(word));
  }
}

/// Where LLVM keeps the handler and its data.
struct Variables {
  const uintptr_t *function = nullptr, *data = nullptr;
};

/// LLVM has no function that tells, so this looks for the two words that
/// installing a handler changes, and then installs what they held before.
Variables findVariables() {
  std::vector<std::pair<const uintptr_t *, uintptr_t>> before;
  forEachZeroedWord([&](const uintptr_t *word) {
    if (*word)
      before.emplace_back(word, *word);
  });
  static char marker;
  setHandler({onFatalError, &marker});
  Variables found;
  forEachZeroedWord([&](const uintptr_t *word) {
    if (*word == reinterpret_cast<uintptr_t>(onFatalError))
      found.function = word;
    if (*word == reinterpret_cast<uintptr_t>(&marker))
      found.data = word;
  });
  auto earlier = [&](const uintptr_t *word) -> uintptr_t {
    auto entry = llvm::lower_bound(before, std::pair(word, uintptr_t(0)));
    return entry != before.end() && entry->first == word ? entry->second : 0;
  };
  setHandler(toHandler(earlier(found.function), earlier(found.data)));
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
