// Runs a retargeted kernel's work-items on the host, and checks each access.

#define _GNU_SOURCE
#include "device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum Space { FLAT = 0, GLOBAL = 1, LDS = 3, CONSTANT = 4, SCRATCH = 5 };
enum Use { READ = 1, WRITE = 2, INVARIANT = 4 };
enum { MAX_REGIONS = 512 };

typedef struct {
  uintptr_t start;
  size_t size;
  int space;
  /// For each byte, every `Use` that the launch has made of it.
  uint8_t *uses;
} Region;

/// How the last launch reached global memory.
struct {
  uint64_t global, flat, invariant, loads, stores;
} device_counts;

static Region regions[MAX_REGIONS];
static int region_count;
static void (*kernel)(const void *);
static const void *kernarg, *hidden_arguments;

/// Maps memory that 32-bit pointers can reach: `size` bytes for the caller,
/// then the stacks.
bool device_map(char *start, size_t size) {
  stacks = start + size;
  return mmap(start, size + MAX_ITEMS * STACK, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
              0) == start;
}

/// Makes memory valid for the next launch.
void device_register(uintptr_t start, size_t size, int space) {
  if (region_count == MAX_REGIONS)
    abort();
  regions[region_count++] = (Region){start, size, space, calloc(size + 1, 1)};
}

static const char *name_of(int space) {
  static const char *const names[] = {[FLAT] = "flat",
                                      [GLOBAL] = "global",
                                      [LDS] = "LDS",
                                      [CONSTANT] = "constant",
                                      [SCRATCH] = "scratch"};
  return names[space];
}

static void stop_access(int space, const char *target) {
  char reason[64];
  snprintf(reason, sizeof reason, "%s access hits %s memory", name_of(space),
           target);
  stop(reason);
}

static bool holds(Region region, uintptr_t address, size_t size) {
  return address >= region.start && size <= region.size &&
         address - region.start <= region.size - size;
}

static bool is_global(int space) {
  return space == GLOBAL || space == CONSTANT;
}

void device_access(uintptr_t address, size_t size, size_t alignment, int space,
                   int use) {
  if (size == 0)
    return;
  Region region = {(uintptr_t)stacks + item_id * STACK, STACK, SCRATCH, NULL};
  for (int next = 0; !holds(region, address, size); next++) {
    if (next == region_count)
      stop_access(space, "unregistered");
    region = regions[next];
  }
  if (space != FLAT && space != region.space &&
      !(is_global(space) && is_global(region.space)))
    stop_access(space, name_of(region.space));
  if (address % alignment)
    stop("an access is less aligned than it states");
  if (use & WRITE && region.space == CONSTANT)
    stop("constant memory is written");
  if (use & INVARIANT && !is_global(region.space))
    stop("an invariant load reads LDS or scratch");
  for (size_t byte = 0; region.uses && byte < size; byte++) {
    uint8_t all = region.uses[address - region.start + byte] |= use;
    if (all & WRITE && all & INVARIANT)
      stop("an invariant load reads memory that the launch writes");
  }
  if (region.space == GLOBAL) {
    ++*(space == FLAT ? &device_counts.flat : &device_counts.global);
    device_counts.invariant += (use & INVARIANT) != 0;
    device_counts.loads += (use & READ) != 0;
    device_counts.stores += (use & WRITE) != 0;
  }
}

bool device_is_shared(uintptr_t address) {
  for (int index = 0; index < region_count; index++)
    if (regions[index].space == LDS && holds(regions[index], address, 1))
      return true;
  return false;
}

bool device_is_private(uintptr_t address) {
  return address - (uintptr_t)stacks < MAX_ITEMS * STACK;
}

const void *device_implicitarg_ptr(void) { return hidden_arguments; }

static void run_kernel(void) { kernel(kernarg); }

/// Returns the first fault, or an empty string.
const char *device_launch(void (*entry)(const void *), const void *arguments,
                          const void *hidden, const Shape *launch) {
  shape = *launch;
  if (shape.block[0] * shape.block[1] * shape.block[2] > MAX_ITEMS)
    abort();
  kernel = entry;
  kernarg = arguments;
  hidden_arguments = hidden;
  *fault = 0;
  memset(&device_counts, 0, sizeof device_counts);
  for (group_id = 0; group_id < shape.groups && !*fault; group_id++) {
    for (int index = 0; index < region_count; index++)
      if (regions[index].space == LDS)
        memset((void *)regions[index].start, 0xa5, regions[index].size);
    run_group(run_kernel);
  }
  while (region_count)
    free(regions[--region_count].uses);
  return fault;
}
