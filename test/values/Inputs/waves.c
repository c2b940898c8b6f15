// Runs a work-group's items as coroutines. Waves take turns from one barrier to
// the next, and the lanes of a wave run in lock step: those that are furthest
// behind go on together, so that lanes which have parted meet again.

#include "device.h"

#include <stdio.h>
#include <string.h>
#include <ucontext.h>

typedef enum { READY, AT_BARRIER, FINISHED } State;

typedef struct {
  ucontext_t context;
  State state;
  int depth;
  const void *frames[MAX_DEPTH];
  /// How far it has come in each of those functions.
  int steps[MAX_DEPTH];
  uint32_t offered;
} Item;

Shape shape;
int item_id, group_id;
char *stacks;
char fault[256];

static Item items[MAX_ITEMS];
static ucontext_t scheduler;
static uint64_t active_lanes;
static uint32_t offers[64];

static void yield(void) { swapcontext(&items[item_id].context, &scheduler); }

void stop(const char *reason) {
  snprintf(fault, sizeof fault, "%s", reason);
  yield();
}

void device_enter(const void *function, int is_norecurse) {
  Item *item = &items[item_id];
  for (int depth = 0; is_norecurse && depth < item->depth; depth++)
    if (item->frames[depth] == function)
      stop("a norecurse function recurses");
  if (item->depth == MAX_DEPTH)
    stop("calls nest too deeply");
  item->steps[item->depth] = 0;
  item->frames[item->depth++] = function;
}

void device_leave(void) { items[item_id].depth--; }

/// A place where lanes may meet. lock_step.py numbers those of a function.
void device_step(int number) {
  Item *item = &items[item_id];
  item->steps[item->depth - 1] = number;
  if (shape.wave_size > 1)
    yield();
}

void device_s_barrier(void) {
  items[item_id].state = AT_BARRIER;
  yield();
}

void device_s_barrier_signal(void) {}
void device_s_barrier_wait(void) { device_s_barrier(); }

uint64_t exchange(uint32_t offered, const uint32_t **values) {
  items[item_id].offered = offered;
  yield();
  *values = offers;
  return active_lanes;
}

/// Negative if `one` is behind `other`. One that is inside a call is behind.
static int compare_progress(const Item *one, const Item *other) {
  for (int depth = 0; depth < one->depth && depth < other->depth; depth++)
    if (one->steps[depth] != other->steps[depth])
      return one->steps[depth] - other->steps[depth];
  return other->depth - one->depth;
}

static uint64_t lanes_furthest_behind(const Item *lanes, int count) {
  const Item *last = NULL;
  uint64_t chosen = 0;
  for (int lane = 0; lane < count; lane++) {
    if (lanes[lane].state != READY)
      continue;
    int order = last ? compare_progress(&lanes[lane], last) : -1;
    if (order < 0) {
      last = &lanes[lane];
      chosen = 0;
    }
    if (order <= 0)
      chosen |= 1ull << lane;
  }
  return chosen;
}

/// Returns whether any of its lanes is left, at a barrier.
static bool run_wave(int first, int count) {
  Item *lanes = &items[first];
  while (!*fault && (active_lanes = lanes_furthest_behind(lanes, count))) {
    for (int lane = 0; lane < count; lane++)
      offers[lane] = lanes[lane].offered;
    for (int lane = 0; lane < count && !*fault; lane++) {
      item_id = first + lane;
      if (active_lanes >> lane & 1)
        swapcontext(&scheduler, &lanes[lane].context);
    }
  }
  bool is_left = false;
  for (int lane = 0; lane < count; lane++)
    if (lanes[lane].state == AT_BARRIER) {
      lanes[lane].state = READY;
      is_left = true;
    }
  return is_left;
}

static void (*item_body)(void);

static void run_item(void) {
  item_body();
  items[item_id].state = FINISHED;
}

static void start_item(Item *item, char *stack) {
  item->state = READY;
  item->depth = 0;
  // A slot that is read before it is written must not hold an earlier answer.
  memset(stack + STACK - 8192, 0xa5, 8192);
  getcontext(&item->context);
  item->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK};
  item->context.uc_link = &scheduler;
  makecontext(&item->context, run_item, 0);
}

void run_group(void (*body)(void)) {
  int size = shape.block[0] * shape.block[1] * shape.block[2];
  item_body = body;
  for (int index = 0; index < size; index++)
    start_item(&items[index], stacks + index * STACK);
  for (bool is_left = true; is_left && !*fault;) {
    is_left = false;
    for (int first = 0; first < size; first += shape.wave_size) {
      int rest = size - first;
      is_left |=
          run_wave(first, rest < shape.wave_size ? rest : shape.wave_size);
    }
  }
}
