// What the allocator has to do with a signal. Jumping out of the allocator
// would leave its lock held, and the next allocation would hang.

#include "Guard.h"
#include "LoadedObjects.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <cerrno>
#include <cstdlib>
#include <dlfcn.h>
#include <ucontext.h>
#include <unwind.h>

using namespace mlir_hsaco;

namespace {
LoadedObject allocator, libc;
/// The ways into the allocator, and those by which a caller aborts on purpose.
const void *allocating[6], *aborting[3];

/// A walk up the stack, from the signal to the first frame outside the C
/// library.
struct Search {
  const void *counter;
  bool hasReachedSignal = false;
  /// The function of the C library that was called, and its caller.
  const void *entry = nullptr, *caller = nullptr;
};

_Unwind_Reason_Code visitFrame(_Unwind_Context *frame, void *state) {
  auto &search = *static_cast<Search *>(state);
  auto *counter = reinterpret_cast<const void *>(_Unwind_GetIP(frame));
  search.hasReachedSignal |= counter == search.counter;
  if (!search.hasReachedSignal)
    return _URC_NO_REASON;
  auto *function =
      reinterpret_cast<const void *>(_Unwind_GetRegionStart(frame));
  if (!libc.contains(counter) && !allocator.contains(counter)) {
    search.caller = function;
    return _URC_END_OF_STACK;
  }
  search.entry = function;
  return _URC_NO_REASON;
}

const void *programCounter([[maybe_unused]] const void *context) {
  uintptr_t counter = 0;
#if defined(__x86_64__)
  counter =
      static_cast<const ucontext_t *>(context)->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
  counter = static_cast<const ucontext_t *>(context)->uc_mcontext.pc;
#endif
  return reinterpret_cast<const void *>(counter);
}
} // namespace

void mlir_hsaco::findAllocator() {
  auto find = [](const char *name) { return dlsym(RTLD_DEFAULT, name); };
  llvm::transform(std::array{"malloc", "free", "calloc", "realloc",
                             "aligned_alloc", "posix_memalign"},
                  allocating, find);
  llvm::transform(std::array{"abort", "raise", "__assert_fail"}, aborting,
                  find);
  allocator = objectAt(find("malloc"));
  libc = objectAt(find("abort"));
}

HeapState mlir_hsaco::heapStateAt(int signal, bool isOverflow,
                                  const void *context) {
  bool hasAllocationFailed = errno == ENOMEM;
  Search search{programCounter(context)};
  if (!libc.contains(search.counter) && !allocator.contains(search.counter))
    return HeapState::Sound;
  // `malloc` may have left by a tail call, so that no frame shows it.
  if (isOverflow)
    return HeapState::Unusable;
  _Unwind_Backtrace(visitFrame, &search);
  if (signal != SIGABRT || !libc.contains(search.entry))
    return llvm::is_contained(allocating, search.entry) ? HeapState::Unusable
                                                        : HeapState::Sound;
  // The C library aborts by itself only when it finds memory corrupt.
  if (!llvm::is_contained(aborting, search.entry))
    return HeapState::Unusable;
  // An uncaught `std::bad_alloc` leaves `errno` set, and LLVM's report does
  // not.
  auto *report = reinterpret_cast<const void *>(llvm::report_bad_alloc_error);
  return hasAllocationFailed || search.caller == report ? HeapState::Exhausted
                                                        : HeapState::Sound;
}
