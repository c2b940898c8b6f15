// Takes `noalias` at its word: the kernel gets its own copy of each such
// buffer. A false one then shows even where the optimiser made no use of it.

#include "stand_in.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Span original;
  char *before, *copy;
} Isolated;

static Isolated isolated[MAX_POINTERS];
static int isolated_count;

char *isolate_buffer(char *pointer) {
  Span span = dense_buffer_at(pointer);
  if (!span.start)
    return pointer;
  // The copy keeps the buffer's alignment, up to that of malloc.
  size_t lead = (uintptr_t)span.start % 16;
  char *copy = (char *)malloc(lead + span.size) + lead;
  memcpy(copy, span.start, span.size);
  device_register(copy, span.size, GLOBAL_SPACE);
  isolated[isolated_count++] = (Isolated){span, keep(copy, span.size), copy};
  return copy + (pointer - span.start);
}

void merge_isolated_buffers(void) {
  while (isolated_count) {
    Isolated *buffer = &isolated[--isolated_count];
    for (size_t byte = 0; byte < buffer->original.size; byte++)
      if (buffer->copy[byte] != buffer->before[byte])
        buffer->original.start[byte] = buffer->copy[byte];
  }
}
