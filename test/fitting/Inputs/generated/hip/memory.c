// Allocations, registered host memory, copies and fills.

#define _GNU_SOURCE
#include "stand_in.h"

#include <malloc.h>
#include <string.h>
#include <sys/mman.h>

/// A larger allocation is sparse: only the pages that are touched exist.
enum { MAX_DENSE_BYTES = 1 << 16 };

typedef struct Region {
  char *start;
  size_t size;
  bool is_registered, is_live;
  struct Region *next;
} Region;

typedef struct {
  char *to;
  const void *from;
  size_t size;
} Copy;

typedef struct {
  int *to, value;
  size_t count;
} Fill;

static Region *regions;

static Region *add_region(Region region) {
  region.next = regions;
  return regions = keep(&region, sizeof region);
}

static Region *region_at(const void *start) {
  for (Region *region = regions; region; region = region->next)
    if (region->start == start)
      return region;
  fail("memory is released that was neither allocated nor registered");
}

void expose_memory_to_kernel(void) {
  for (Region *region = regions; region; region = region->next)
    if (region->is_live)
      device_register(region->start, region->size, GLOBAL_SPACE);
}

static bool holds(const Region *region, const void *address) {
  return (uintptr_t)address - (uintptr_t)region->start < region->size;
}

Span dense_buffer_at(const void *address) {
  for (Region *region = regions; region; region = region->next)
    if (region->is_live && holds(region, address) &&
        region->size <= MAX_DENSE_BYTES)
      return (Span){region->start, region->size};
  return (Span){NULL, 0};
}

/// A copy or a fill may also use host memory that is not registered.
static void require_not_freed(const void *address) {
  for (Region *region = regions; region; region = region->next)
    if (!region->is_registered && !region->is_live && holds(region, address))
      fail("a copy or a fill uses memory outside its lifetime");
}

static void poison(const Region *region) {
  if (region->size <= MAX_DENSE_BYTES)
    memset(region->start, POISON, region->size);
}

/// Addresses are never reused, so a stale pointer never finds live memory.
static Region *reserve(size_t size) {
  char *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED)
    fail("cannot map an allocation");
  Region *region = add_region((Region){.start = start, .size = size});
  poison(region);
  return region;
}

static void begin_lifetime(void *start) { region_at(start)->is_live = true; }

static void end_lifetime(void *start) {
  Region *region = region_at(start);
  if (!region->is_live)
    fail("memory is freed outside its lifetime");
  region->is_live = false;
  poison(region);
}

hipError_t hipMallocManaged(void **pointer, size_t size, unsigned) {
  *pointer = reserve(size)->start;
  begin_lifetime(*pointer);
  return hipSuccess;
}

/// HIP waits for the whole device here, which would hide other missing waits.
hipError_t hipFree(void *start) {
  for (Work *work; (work = pending_work_on(start, region_at(start)->size));)
    finish(work);
  end_lifetime(start);
  return hipSuccess;
}

hipError_t hipMallocAsync(void **pointer, size_t size, hipStream_t stream) {
  *pointer = reserve(size)->start;
  enqueue(stream, (Work){.run = begin_lifetime, .details = *pointer});
  return hipSuccess;
}

hipError_t hipFreeAsync(void *start, hipStream_t stream) {
  enqueue(stream, (Work){.run = end_lifetime, .details = start});
  return hipSuccess;
}

hipError_t hipHostRegister(void *start, size_t size, unsigned) {
  add_region((Region){start, size, .is_registered = true, .is_live = true});
  return hipSuccess;
}

hipError_t hipHostUnregister(void *start) {
  Region *region = region_at(start);
  if (pending_work_on(start, region->size))
    fail("memory is unregistered with work pending on it");
  region->is_live = false;
  return hipSuccess;
}

/// Takes the place of the program's `free`.
void poisoning_free(void *start) {
  size_t size = malloc_usable_size(start);
  if (pending_work_on(start, size))
    fail("host memory is freed with work pending on it");
  if (start)
    memset(start, POISON, size);
}

static void run_copy(void *details) {
  const Copy *copy = details;
  require_not_freed(copy->to);
  require_not_freed(copy->from);
  memmove(copy->to, copy->from, copy->size);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t size,
                          hipMemcpyKind, hipStream_t stream) {
  Copy *copy = keep(&(Copy){to, from, size}, sizeof(Copy));
  enqueue(stream, (Work){run_copy, copy, {to, from}, .pointer_count = 2});
  return hipSuccess;
}

static void run_fill(void *details) {
  const Fill *fill = details;
  require_not_freed(fill->to);
  for (size_t index = 0; index < fill->count; index++)
    fill->to[index] = fill->value;
}

hipError_t hipMemsetD32Async(void *to, int value, size_t count,
                             hipStream_t stream) {
  Fill *fill = keep(&(Fill){to, value, count}, sizeof(Fill));
  enqueue(stream, (Work){run_fill, fill, {to}, .pointer_count = 1});
  return hipSuccess;
}
