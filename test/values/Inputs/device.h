// What the parts of the stand-in for a device share.

#ifndef MLIR_HSACO_TEST_DEVICE_H
#define MLIR_HSACO_TEST_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_ITEMS = 1024, MAX_DEPTH = 64, STACK = 1 << 17 };

/// The shape of a launch. A wave of one lane is a work-item on its own.
typedef struct {
  int groups, block[3], wave_size;
  /// Whether `ds_bpermute` stays in a half of the wave, as on gfx10 and gfx11.
  int permutes_in_halves;
} Shape;

extern Shape shape;
extern int item_id, group_id;
extern char *stacks;
extern char fault[256];

/// Ends the launch with a fault.
void stop(const char *reason);

/// Runs `body` as each work-item of the group `group_id`.
void run_group(void (*body)(void));

/// Waits until each lane that runs with this one has offered a value. Returns a
/// bit for each of those lanes, and points `values` at what they offered.
uint64_t exchange(uint32_t offered, const uint32_t **values);

#endif
