// A stand-in for libamdhip64.so. It prints each call, aborts on misuse, and
// runs no kernels. Like the tests' programs, it has one thread.
//
//   STAND_IN_CHIPS=A,B       the devices' target ids (default: one gfx942)
//   STAND_IN_NO_POOLS=1      the devices have no memory pools
//   STAND_IN_FAIL=NAME:CODE  that function does nothing, and returns CODE
//   STAND_IN_STACK=BYTES     the stack limit that the host has set
//   STAND_IN_VERSION=6.0     the version of HIP (default: 6.2)
//   -DHIP_5                  HIP 5's layout of the device properties
//   -DNO_POOL_FUNCTIONS      a HIP from before memory pools
//   -DNO_SET_LIMIT           a HIP from before hipDeviceSetLimit
#pragma once

#include "hip_api.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Prints the call, and returns from it if it is the one that should fail.
#define CALL(...)                                                              \
  do {                                                                         \
    hipError_t injected;                                                       \
    if (record_call(__func__, &injected, __VA_ARGS__))                         \
      return injected;                                                         \
  } while (0)

#define REQUIRE(condition) require(condition, __func__, #condition)

// Whatever HIP hands out. None is ever reused, so a stale handle is caught.
typedef struct Object {
  struct Object *next;
  const char *kind;
  char name[32];
  bool live;
  int device;
  char *memory;
  size_t bytes;
  double clock_ms;
  bool timed, complete;
} Object;

extern Object *objects;
extern int current_device;

__attribute__((format(printf, 3, 4))) bool record_call(const char *function,
                                                       hipError_t *injected,
                                                       const char *format, ...);
void require(bool holds, const char *function, const char *condition);

// Objects are named by kind and count: stream1, stream2, pooled1.
void *create(const char *kind);
Object *live(void *handle, const char *kind);

Object *stream_of(hipStream_t stream);
int hip_version(void);
const char *target_of(int device);
const char *describe_address(const void *address);
