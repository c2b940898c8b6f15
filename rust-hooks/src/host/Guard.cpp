// Runs one C++ call so that a fatal error, a crash or a stack overflow in it
// ends that call alone. Recovery is a jump: what the call allocated is leaked.

#include "Guard.h"
#include "support/Ffi.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <chrono>
#include <csetjmp>
#include <cstring>
#include <mutex>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

using namespace mlir_hsaco;

namespace {
/// The stack that guarded calls run on. Being ours, it is as deep on any host
/// thread. A fault in the reserve below it is an overflow.
class Stack {
public:
  static constexpr size_t reserve = 1 << 20, size = reserve + (64 << 20);

  ~Stack() { release(); }

  char *base() {
    if (memory)
      return memory;
    void *mapped =
        mmap(nullptr, size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapped == MAP_FAILED)
      return nullptr;
    mprotect(mapped, reserve, PROT_NONE);
    return memory = static_cast<char *>(mapped);
  }

  void release() {
    if (memory)
      munmap(memory, size);
    memory = nullptr;
  }

  /// Whether a call that is paused has its frames here.
  bool isTaken = false;

private:
  char *memory = nullptr;
};

using Clock = std::chrono::steady_clock;

/// The least time between two pauses.
constexpr std::chrono::milliseconds interval(10);

struct Call {
  void (*function)(void *);
  void *argument;
  bool catchesCrashes, catchesFatalErrors;
  char *stack;
  /// The newest entry of the host's on LLVM's stack trace.
  const void *outerActivity;
  sigjmp_buf exit;
  /// Null if nothing can stop the call.
  bool (*mustStop)(const void *);
  const void *interrupt;
  bool hasStopped = false;
  Clock::time_point lastPause = Clock::now();
  sigjmp_buf paused;
  enum {
    Running,
    Paused,
    Returned,
    FatalError,
    Signal,
    Overflow,
    OutOfMemory
  } state = Running;
  int signal = 0;
  std::string fatalError;
};

// Not `thread_local`, whose first use on a thread allocates: that is unsafe in
// a signal handler.
pthread_key_t currentCall;

Call *current() {
  return static_cast<Call *>(pthread_getspecific(currentCall));
}

void enter() {
  Call *call = current();
  errno = 0;
  call->function(call->argument);
  call->state = Call::Returned;
  siglongjmp(call->exit, 1);
}

/// The answer may come from any code of the host's, such as Python's signal
/// handlers. So it runs on the host's stack, and outside the guard.
[[noreturn]] void askAndResume(Call &call) {
  pthread_setspecific(currentCall, nullptr);
  call.hasStopped = call.mustStop(call.interrupt);
  pthread_setspecific(currentCall, &call);
  call.lastPause = Clock::now();
  call.state = Call::Running;
  siglongjmp(call.paused, 1);
}

void runOnStack(Call &call) {
  if (sigsetjmp(call.exit, 0)) {
    if (call.state == Call::Paused)
      askAndResume(call);
    return;
  }
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {call.stack, 0, Stack::size};
  context.uc_link = nullptr;
  makecontext(&context, enter, 0);
  setcontext(&context);
}

std::string activityOf(const Call &call) {
  std::string activity;
  const void *newest = llvm::SavePrettyStackState();
  if (newest != call.outerActivity) {
    llvm::raw_string_ostream stream(activity);
    static_cast<const llvm::PrettyStackTraceEntry *>(newest)->print(stream);
  }
  return activity;
}

std::string describeFailure(const Call &call) {
  if (call.state == Call::FatalError)
    return call.fatalError;
  if (call.state == Call::Overflow)
    return "LLVM ran out of stack";
  if (call.state == Call::OutOfMemory)
    return "LLVM ran out of memory";
  return std::string("LLVM crashed (") + strsignal(call.signal) + ")";
}
} // namespace

bool mlir_hsaco::catchesFatalErrors() {
  return current() && current()->catchesFatalErrors;
}

bool mlir_hsaco::catchesCrashes() {
  return current() && current()->catchesCrashes;
}

std::string mlir_hsaco::describeActivity() {
  return current() ? activityOf(*current()) : "";
}

bool mlir_hsaco::canStop() { return current() && current()->mustStop; }

bool mlir_hsaco::shouldStop() {
  Call *call = current();
  if (call->hasStopped || Clock::now() - call->lastPause < interval)
    return call->hasStopped;
  if (!sigsetjmp(call->paused, 0)) {
    call->state = Call::Paused;
    siglongjmp(call->exit, 1);
  }
  return current()->hasStopped;
}

void mlir_hsaco::recoverFromFatalError(const char *reason) {
  Call *call = current();
  if (!call)
    return;
  call->fatalError = reason;
  call->state = Call::FatalError;
  siglongjmp(call->exit, 1);
}

void mlir_hsaco::recoverFromSignal(int signal, const siginfo_t &info,
                                   void *context) {
  Call *call = current();
  bool fromAnotherProcess = info.si_code <= 0 && info.si_pid != getpid();
  if (!call || fromAnotherProcess || info.si_code == SI_USER)
    return;
  size_t offset = reinterpret_cast<uintptr_t>(info.si_addr) -
                  reinterpret_cast<uintptr_t>(call->stack);
  bool isOverflow = signal == SIGSEGV && offset < Stack::reserve;
  HeapState heap = heapStateAt(signal, isOverflow, context);
  if (heap == HeapState::Unusable)
    return;
  call->signal = signal;
  call->state = heap == HeapState::Exhausted ? Call::OutOfMemory : Call::Signal;
  if (isOverflow)
    call->state = Call::Overflow;
  siglongjmp(call->exit, 1);
}

/// On failure, gives `failure` the reason and then what LLVM was doing.
extern "C" void mlirHsacoGuard(void (*function)(void *), void *argument,
                               bool catchCrashes,
                               bool (*mustStop)(const void *),
                               const void *interrupt, Sink failure) {
  static std::once_flag once;
  std::call_once(once, [] {
    pthread_key_create(&currentCall, nullptr);
    findAllocator();
  });
  // A host's callback may lead back here. The outer guard covers that call.
  if (current()) {
    function(argument);
    return;
  }

  thread_local Stack kept;
  Stack spare;
  Stack &stack = kept.isTaken ? spare : kept;
  Call call;
  call.mustStop = mustStop;
  call.interrupt = interrupt;
  call.function = function;
  call.argument = argument;
  call.stack = stack.base();
  if (!call.stack) {
    failure("there is no memory for the compiler's stack");
    return;
  }

  call.outerActivity = llvm::SavePrettyStackState();
  call.catchesCrashes = catchCrashes;
  call.catchesFatalErrors = acquireFatalErrorHandler(catchCrashes);
  if (catchCrashes)
    acquireSignalHandlers();
  pthread_setspecific(currentCall, &call);
  stack.isTaken = true;
  runOnStack(call);
  stack.isTaken = false;
  pthread_setspecific(currentCall, nullptr);
  if (catchCrashes)
    releaseSignalHandlers();
  if (call.catchesFatalErrors)
    releaseFatalErrorHandler();
  if (call.state == Call::Returned)
    return;

  // The abandoned frames are intact, and the newest entry names the function.
  std::string activity = activityOf(call);
  llvm::RestorePrettyStackState(call.outerActivity);
  stack.release();
  failure(describeFailure(call));
  failure(activity);
}
