// Runs one C++ call so that a fatal error, a crash or a stack overflow in it
// ends that call alone. Recovery is a jump: what the call allocated is leaked.

#include "Guard.h"
#include "support/Ffi.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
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

private:
  char *memory = nullptr;
};

struct Call {
  void (*function)(void *);
  void *argument;
  bool catchesCrashes, catchesFatalErrors;
  char *stack;
  /// The newest entry of the host's on LLVM's stack trace.
  const void *outerActivity;
  sigjmp_buf exit;
  enum {
    Running,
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

void runOnStack(Call &call) {
  if (sigsetjmp(call.exit, 0))
    return;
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
                               bool catchCrashes, Sink failure) {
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

  thread_local Stack stack;
  Call call;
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
  runOnStack(call);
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
