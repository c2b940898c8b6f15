#ifndef MLIR_HSACO_GUARD_H
#define MLIR_HSACO_GUARD_H

#include <csignal>

namespace mlir_hsaco {

/// Whether this thread is in a guarded call.
bool isGuarded();

/// Ends the guarded call that this thread is in, because of a signal. Returns
/// false if it is in none, and true if the interrupted code should go on.
bool recoverFromSignal(int signal, const siginfo_t &info, void *context);

/// Installs the crash handlers for the first caller, and gives this thread an
/// alternate stack for them.
void acquireSignalHandlers();

/// Puts the host's handlers back for the last caller.
void releaseSignalHandlers();

} // namespace mlir_hsaco

#endif
