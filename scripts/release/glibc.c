// What Debian's archives of LLVM and libstdc++ call, and glibc 2.28 lacks.
// It is compiled as C11, since for C23 the headers would turn `strtol` into the
// function that is defined here.

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

// A host with a later glibc keeps its own.
#pragma GCC visibility push(hidden)

// Zero is always safe: reference counts then use atomic instructions.
char __libc_single_threaded = 0;

// Under these names, C23 also reads the prefix `0b`. LLVM does not rely on it.
#define FORWARD(type, name)                                                    \
  type __isoc23_##name(const char *text, char **end, int base) {               \
    return name(text, end, base);                                              \
  }
FORWARD(long, strtol)
FORWARD(long long, strtoll)
FORWARD(unsigned long, strtoul)
FORWARD(unsigned long long, strtoull)

// Like glibc's, it has no way to report a failure.
uint32_t arc4random(void) {
  uint32_t value;
  while (getrandom(&value, sizeof value, 0) != sizeof value)
    if (errno != EINTR)
      abort();
  return value;
}

// LLVM's timers read it, and leave out their column for memory if it is zero.
struct mallinfo2 {
  size_t fields[10];
};
struct mallinfo2 mallinfo2(void) { return (struct mallinfo2){0}; }
