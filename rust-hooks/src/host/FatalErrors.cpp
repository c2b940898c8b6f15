// LLVM's one fatal-error handler, which is ours only while guarded calls run.

#include "Guard.h"
#include "LoadedObjects.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <mutex>
#include <vector>

using namespace mlir_hsaco;

namespace {
std::mutex handlerMutex;
unsigned handlerUsers = 0;

void onFatalError(void *, const char *reason, bool) {
  recoverFromFatalError(reason);
  // The host's own error. LLVM ends the process when this returns.
  llvm::errs() << "LLVM ERROR: " << reason << "\n";
}

/// Where LLVM keeps the handler. It has no function that tells, so this looks
/// for the two words of its data that installing a handler changes, and then
/// installs what they held before.
const uintptr_t *findHandlerVariable() {
  LoadedObject llvm = llvmObject();
  auto *begin = reinterpret_cast<const uintptr_t *>(llvm.zeroedBegin);
  auto *end =
      reinterpret_cast<const uintptr_t *>(llvm.end & -sizeof(uintptr_t));
  std::vector<uintptr_t> before(begin, end);
  static char marker;
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler(onFatalError, &marker);
  auto *handler =
      std::find(begin, end, reinterpret_cast<uintptr_t>(onFatalError));
  auto *data = std::find(begin, end, reinterpret_cast<uintptr_t>(&marker));
  llvm::remove_fatal_error_handler();
  if (handler == end || data == end)
    return nullptr;
  llvm::install_fatal_error_handler(
      reinterpret_cast<llvm::fatal_error_handler_t>(before[handler - begin]),
      reinterpret_cast<void *>(before[data - begin]));
  return handler;
}

bool hostMayHaveHandler() {
  static const uintptr_t *variable = findHandlerVariable();
  return !variable || *variable;
}
} // namespace

bool mlir_hsaco::acquireFatalErrorHandler(bool mayReplaceHosts) {
  std::lock_guard lock(handlerMutex);
  if (handlerUsers == 0) {
    if (!mayReplaceHosts && hostMayHaveHandler())
      return false;
    llvm::remove_fatal_error_handler();
    llvm::install_fatal_error_handler(onFatalError);
  }
  ++handlerUsers;
  return true;
}

void mlir_hsaco::releaseFatalErrorHandler() {
  std::lock_guard lock(handlerMutex);
  if (--handlerUsers == 0)
    llvm::remove_fatal_error_handler();
}
