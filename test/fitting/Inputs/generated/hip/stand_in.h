// A stand-in for HIP that does its work as late as it may, so that a missing
// wait changes what a program prints. Its kernels run on the host.

#ifndef MLIR_HSACO_TEST_LATE_HIP_H
#define MLIR_HSACO_TEST_LATE_HIP_H

#include "hip_api.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_POINTERS = 32, POISON = 0xdb };
enum { GLOBAL_SPACE = 1, CONSTANT_SPACE = 4 };

/// One entry of a stream.
typedef struct Work {
  void (*run)(void *details);
  void *details;
  /// An address in each buffer that it uses.
  const void *pointers[MAX_POINTERS];
  int pointer_count;
  /// What must run first: its stream's previous work, and an event's work.
  struct Work *previous, *awaited;
  /// The previous work of any stream.
  struct Work *older;
  bool is_done;
} Work;

typedef struct {
  int launches, argument_bytes, noalias_arguments, streams, waits;
} Counts;

typedef struct {
  char *start;
  size_t size;
} Span;

extern Counts counts;

_Noreturn void fail(const char *reason);

/// A copy that is never freed, so that no handle is ever reused.
void *keep(const void *value, size_t size);

Work *enqueue(hipStream_t stream, Work work);

/// Runs `work` and all that it depends on, and nothing else.
void finish(Work *work);

/// Some work that has not run and points into this memory, or null.
Work *pending_work_on(const void *start, size_t size);

/// Lets the next kernel reach each buffer that is allocated or registered now.
void expose_memory_to_kernel(void);

/// The live buffer that holds this address, unless it is sparse.
Span dense_buffer_at(const void *address);

/// Where the next kernel finds this address in a copy of its buffer.
char *isolate_buffer(char *pointer);

/// Writes back what the kernel changed in those copies.
void merge_isolated_buffers(void);

/// From device.c. Makes memory valid for the next kernel.
void device_register(const void *start, size_t size, int space);

#endif
