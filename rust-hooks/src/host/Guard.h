#ifndef MLIR_HSACO_GUARD_H
#define MLIR_HSACO_GUARD_H

#include <csignal>
#include <string>

namespace mlir_hsaco {

// Guard.cpp

/// Whether this thread is in a guarded call that a fatal error can end.
bool catchesFatalErrors();

/// Whether this thread is in a guarded call that a crash can end.
bool catchesCrashes();

/// What LLVM says that this thread is doing, which names the function.
std::string describeActivity();

/// Whether `shouldStop` can ever say so in this guarded call.
bool canStop();

/// Whether this guarded call is to end as soon as it can do so without a leak.
bool shouldStop();

/// Ends the guarded call that this thread is in. Returns if it is in none.
void recoverFromFatalError(const char *reason);

/// The same, because of a signal. Returns if it cannot.
void recoverFromSignal(int signal, const siginfo_t &info, void *context);

// Signals.cpp

/// Installs the crash handlers for the first caller, and gives this thread an
/// alternate stack for them.
void acquireSignalHandlers();

/// Puts the host's handlers back for the last caller.
void releaseSignalHandlers();

// FatalErrors.cpp

/// Returns whether ours is installed, and so must be released.
bool acquireFatalErrorHandler(bool mayReplaceHosts);

void releaseFatalErrorHandler();

// Allocator.cpp

/// Prepares for `heapStateAt`, which a signal handler may call.
void findAllocator();

enum class HeapState {
  Sound,
  /// The signal is the abort that follows a failed allocation.
  Exhausted,
  /// The signal came inside the allocator, or it has found the heap corrupt.
  Unusable
};

HeapState heapStateAt(int signal, bool isOverflow, const void *context);

} // namespace mlir_hsaco

#endif
