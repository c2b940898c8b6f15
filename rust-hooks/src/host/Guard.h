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

/// Ends the guarded call that this thread is in. Returns if it is in none.
void recoverFromFatalError(const char *reason);

/// Ends the guarded call that this thread is in, because of a signal. Returns
/// false if it cannot, and true if the interrupted code should go on.
bool recoverFromSignal(int signal, const siginfo_t &info, void *context);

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

/// Prepares for the two below, which a signal handler may call.
void findAllocator();

bool isInAllocatorsLibrary(const void *context);

enum class HeapState {
  Sound,
  /// The signal is the abort that follows a failed allocation.
  Exhausted,
  /// The allocator has crashed, or has found the heap corrupt.
  Corrupt
};

HeapState heapStateAt(int signal, const void *context);

} // namespace mlir_hsaco

#endif
