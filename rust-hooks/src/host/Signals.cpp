// Crash handlers that exist only while a guarded call runs, and that pass on
// every signal which is not that call's. LLVM's CrashRecoveryContext does
// neither, and cannot survive a stack overflow.

#include "Guard.h"

#include <memory>
#include <mutex>

using namespace mlir_hsaco;

namespace {
constexpr int crashSignals[] = {SIGSEGV, SIGBUS,  SIGILL,
                                SIGFPE,  SIGABRT, SIGTRAP};

std::mutex mutex;
unsigned users = 0;
struct sigaction hostActions[NSIG];

void passToHost(int signal, siginfo_t *info, void *context) {
  struct sigaction host = hostActions[signal];
  bool wasSent = info->si_code <= 0;
  if (host.sa_handler == SIG_IGN && wasSent)
    return;
  if (host.sa_handler == SIG_DFL || host.sa_handler == SIG_IGN) {
    std::signal(signal, SIG_DFL);
    raise(signal);
    return;
  }
  // What the kernel would have done on the way to the host's handler.
  if (host.sa_flags & SA_RESETHAND)
    hostActions[signal].sa_handler = SIG_DFL;
  if (!(host.sa_flags & SA_NODEFER))
    sigaddset(&host.sa_mask, signal);
  pthread_sigmask(SIG_BLOCK, &host.sa_mask, nullptr);
  if (host.sa_flags & SA_SIGINFO)
    host.sa_sigaction(signal, info, context);
  else
    host.sa_handler(signal);
}

void onSignal(int signal, siginfo_t *info, void *context) {
  if (!recoverFromSignal(signal, *info, context))
    passToHost(signal, info, context);
}

/// Gives the thread an alternate signal stack, unless the host gave it one.
class AlternateStack {
public:
  void ensure() {
    stack_t stack;
    if (sigaltstack(nullptr, &stack) || !(stack.ss_flags & SS_DISABLE))
      return;
    if (!memory)
      memory.reset(new char[size]);
    stack = {memory.get(), 0, size};
    sigaltstack(&stack, nullptr);
  }

  ~AlternateStack() {
    stack_t stack;
    if (memory && !sigaltstack(nullptr, &stack) &&
        stack.ss_sp == memory.get()) {
      stack.ss_flags = SS_DISABLE;
      sigaltstack(&stack, nullptr);
    }
  }

private:
  // The host's handlers run on it too.
  static constexpr size_t size = 256 << 10;
  std::unique_ptr<char[]> memory;
};
} // namespace

void mlir_hsaco::acquireSignalHandlers() {
  thread_local AlternateStack stack;
  stack.ensure();

  std::lock_guard lock(mutex);
  if (users++)
    return;
  struct sigaction ours = {};
  ours.sa_sigaction = onSignal;
  // With nothing blocked, jumping out of the handler leaves the mask right.
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int signal : crashSignals) {
    // Read first: another thread may fault as soon as ours is in place.
    struct sigaction found;
    sigaction(signal, nullptr, &found);
    if (found.sa_sigaction == onSignal)
      continue;
    hostActions[signal] = found;
    sigaction(signal, &ours, nullptr);
  }
}

void mlir_hsaco::releaseSignalHandlers() {
  std::lock_guard lock(mutex);
  if (--users)
    return;
  for (int signal : crashSignals) {
    struct sigaction found;
    sigaction(signal, &hostActions[signal], &found);
    // The host installed this one in the meantime, so it stays.
    if (found.sa_sigaction != onSignal)
      sigaction(signal, &found, nullptr);
  }
}
