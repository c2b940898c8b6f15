#include "stand_in.h"

int current_device;

// Null past the last device.
const char *target_of(int device) {
  static char chips[256];
  const char *given = getenv("STAND_IN_CHIPS");
  snprintf(chips, sizeof chips, "%s", given ? given : "gfx942:sramecc+:xnack-");
  char *target = strtok(chips, ",");
  while (target && device--)
    target = strtok(NULL, ",");
  return target;
}

int hip_version(void) {
  int major = 6, minor = 2;
  const char *given = getenv("STAND_IN_VERSION");
  if (given)
    REQUIRE(sscanf(given, "%d.%d", &major, &minor) == 2);
  return major * 10000000 + minor * 100000 + 41134;
}

hipError_t hipRuntimeGetVersion(int *version) {
  CALL("%s", "");
  *version = hip_version();
  return hipSuccess;
}

#ifndef NO_SET_LIMIT
hipError_t hipDeviceGetLimit(size_t *value, enum hipLimit_t limit) {
  REQUIRE(limit == hipLimitStackSize);
  CALL("%s", "StackSize");
  const char *given = getenv("STAND_IN_STACK");
  *value = given ? atoi(given) : 1024;
  return hipSuccess;
}

hipError_t hipDeviceSetLimit(enum hipLimit_t limit, size_t value) {
  REQUIRE(limit == hipLimitStackSize);
  CALL("StackSize, %zu", value);
  return value > 128 * 1024 - 16 ? hipErrorInvalidValue : hipSuccess;
}
#endif

hipError_t hipGetDeviceCount(int *count) {
  CALL("%s", "");
  for (*count = 0; target_of(*count);)
    ++*count;
  return *count ? hipSuccess : hipErrorNoDevice;
}

hipError_t hipGetDevice(int *device) {
  CALL("%s", "");
  *device = current_device;
  return hipSuccess;
}

hipError_t hipSetDevice(int device) {
  CALL("%d", device);
  REQUIRE(target_of(device));
  current_device = device;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  CALL("%d", device);
  memset(properties, '?', sizeof *properties);
  strcpy(properties->gcnArchName, target_of(device));
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute,
                                 int device) {
#define ANSWER(name, answer)                                                   \
  if (attribute == hipDeviceAttribute##name) {                                 \
    CALL("%s, %d", #name, device);                                             \
    *value = answer;                                                           \
    return hipSuccess;                                                         \
  }
  ANSWER(MaxThreadsPerBlock, 1024)
  ANSWER(MaxThreadsPerMultiProcessor, 2048)
  ANSWER(MultiprocessorCount, device == 0 ? 304 : 48)
  ANSWER(MaxSharedMemoryPerBlock, 65536)
  ANSWER(MemoryPoolsSupported, !getenv("STAND_IN_NO_POOLS"))
  return hipErrorInvalidValue;
}
