// One gfx942 with a memory pool.

#include "stand_in.h"

#include <string.h>

hipError_t hipRuntimeGetVersion(int *version) {
  *version = 60400000;
  return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count) {
  *count = 1;
  return hipSuccess;
}

hipError_t hipGetDevice(int *device) {
  *device = 0;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int) {
  strcpy(properties->gcnArchName, "gfx942");
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t name, int) {
  *value = 1;
  return name == hipDeviceAttributeMemoryPoolsSupported ? hipSuccess
                                                        : hipErrorInvalidValue;
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int) {
  *pool = NULL;
  return hipSuccess;
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t, hipMemPoolAttr, void *) {
  return hipSuccess;
}
