// Streams and events. Work runs only when the host waits for it.

#include "stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { DESTROYED, STREAM, EVENT } Kind;

/// A stream or an event.
typedef struct {
  Kind kind;
  Work *last;
} Handle;

Counts counts;

static Handle null_stream = {STREAM, NULL};
static int live_handles;
static Work *newest;

void fail(const char *reason) {
  fflush(stdout);
  fprintf(stderr, "stand-in: %s\n", reason);
  _Exit(1);
}

void *keep(const void *value, size_t size) {
  return memcpy(malloc(size), value, size);
}

static Handle *checked(void *pointer, Kind kind) {
  Handle *handle = pointer ? pointer : &null_stream;
  if (handle->kind != kind)
    fail("a stream or an event is used after its end, or as the other kind");
  return handle;
}

static hipError_t create(void **handle, Kind kind) {
  *handle = keep(&(Handle){kind, NULL}, sizeof(Handle));
  live_handles++;
  return hipSuccess;
}

static hipError_t destroy(void *handle, Kind kind) {
  checked(handle, kind)->kind = DESTROYED;
  live_handles--;
  return hipSuccess;
}

Work *enqueue(hipStream_t stream, Work work) {
  Handle *queue = checked(stream, STREAM);
  work.previous = queue->last;
  work.older = newest;
  return newest = queue->last = keep(&work, sizeof work);
}

void finish(Work *work) {
  if (!work || work->is_done)
    return;
  finish(work->previous);
  finish(work->awaited);
  if (work->run)
    work->run(work->details);
  work->is_done = true;
}

Work *pending_work_on(const void *start, size_t size) {
  for (Work *work = newest; work; work = work->older)
    for (int index = 0; !work->is_done && index < work->pointer_count; index++)
      if ((uintptr_t)work->pointers[index] - (uintptr_t)start < size)
        return work;
  return NULL;
}

static bool is_work_pending(void) {
  for (Work *work = newest; work; work = work->older)
    if (work->run && !work->is_done)
      return true;
  return false;
}

static hipError_t wait_for(Work *awaited) {
  // The sabotage. The next wait makes up for the dropped one, as time would on
  // a real device.
  static Work *overdue;
  const char *dropped = getenv("STAND_IN_DROPPED_WAIT");
  counts.waits++;
  if (dropped && atoi(dropped) == counts.waits) {
    overdue = awaited;
    return hipSuccess;
  }
  finish(overdue);

  // Two streams that lack an event between them go unnoticed if the host waits
  // for them in the right order. This schedule runs them in the wrong one.
  if (getenv("STAND_IN_NEWEST_FIRST"))
    for (Work *work = newest; work; work = work->older)
      finish(work);
  finish(awaited);
  return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t *stream) {
  counts.streams++;
  return create(stream, STREAM);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return destroy(stream, STREAM);
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return wait_for(checked(stream, STREAM)->last);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned) {
  enqueue(stream, (Work){.awaited = checked(event, EVENT)->last});
  return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned) {
  return create(event, EVENT);
}

hipError_t hipEventDestroy(hipEvent_t event) { return destroy(event, EVENT); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  checked(event, EVENT)->last = checked(stream, STREAM)->last;
  return hipSuccess;
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return wait_for(checked(event, EVENT)->last);
}

/// Programs call this. To the compiler, it could touch any buffer.
void unknown_code(void) {
  if (is_work_pending())
    fail("unknown code runs with work pending");
}

__attribute__((destructor)) static void end_program(void) {
  if (is_work_pending())
    fail("the program ends with work pending");
  if (live_handles)
    fail("a stream or an event is never destroyed");
  fprintf(stderr,
          "launches=%d argument-bytes=%d noalias=%d streams=%d waits=%d\n",
          counts.launches, counts.argument_bytes, counts.noalias_arguments,
          counts.streams, counts.waits);
}
