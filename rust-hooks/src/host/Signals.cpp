// Crash handlers that exist only while a guarded call runs, and that pass on
// every signal which is not that call's. LLVM's CrashRecoveryContext does
// neither, and cannot survive a stack overflow.

#include "Guard.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <utility>

using namespace mlir_hsaco;

namespace {
constexpr int crashSignals[] = {SIGSEGV, SIGBUS,  SIGILL,
                                SIGFPE,  SIGABRT, SIGTRAP};

/// A host that installs a handler during a guarded call keeps ours, to pass
/// signals on to. If that same one then went on top again, the two would call
/// each other for ever. So there are several, each with what it displaced.
constexpr int layerCount = 32;

struct Chain {
  struct sigaction displaced[layerCount];
  /// The layers below this one may be in a handler of the host's.
  int firstFree = 0;
};

std::mutex mutex;
unsigned users = 0;
Chain chains[NSIG];

void passToHost(struct sigaction &displaced, int signal, siginfo_t *info,
                void *context) {
  struct sigaction host = displaced;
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
    displaced.sa_handler = SIG_DFL;
  if (!(host.sa_flags & SA_NODEFER))
    sigaddset(&host.sa_mask, signal);
  pthread_sigmask(SIG_BLOCK, &host.sa_mask, nullptr);
  if (host.sa_flags & SA_SIGINFO)
    host.sa_sigaction(signal, info, context);
  else
    host.sa_handler(signal);
}

template <int Layer> void onSignal(int signal, siginfo_t *info, void *context) {
  recoverFromSignal(signal, *info, context);
  passToHost(chains[signal].displaced[Layer], signal, info, context);
}

template <int... Layers>
constexpr auto makeHandlers(std::integer_sequence<int, Layers...>) {
  return std::array{&onSignal<Layers>...};
}

constexpr auto handlers =
    makeHandlers(std::make_integer_sequence<int, layerCount>());

/// `layerCount` for a handler that is not ours.
int layerOf(const struct sigaction &action) {
  return std::find(handlers.begin(), handlers.end(), action.sa_sigaction) -
         handlers.begin();
}

void install(int signal) {
  Chain &chain = chains[signal];
  struct sigaction found;
  sigaction(signal, nullptr, &found);
  if (layerOf(found) < layerCount)
    return;
  // These pass nothing on.
  if (found.sa_handler == SIG_DFL || found.sa_handler == SIG_IGN)
    chain.firstFree = 0;
  if (chain.firstFree == layerCount)
    return;
  struct sigaction ours = {};
  ours.sa_sigaction = handlers[chain.firstFree];
  // With nothing blocked, jumping out of the handler leaves the mask right.
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  // First, since another thread may fault as soon as ours is in place.
  chain.displaced[chain.firstFree++] = found;
  sigaction(signal, &ours, nullptr);
}

void uninstall(int signal) {
  struct sigaction found;
  sigaction(signal, nullptr, &found);
  // One that the host has installed in the meantime stays.
  if (int layer = layerOf(found); layer < layerCount) {
    sigaction(signal, &chains[signal].displaced[layer], nullptr);
    chains[signal].firstFree = layer;
  }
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
  if (users++ == 0)
    for (int signal : crashSignals)
      install(signal);
}

void mlir_hsaco::releaseSignalHandlers() {
  std::lock_guard lock(mutex);
  if (--users == 0)
    for (int signal : crashSignals)
      uninstall(signal);
}
