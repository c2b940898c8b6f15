// The types and constants of HIP that the stand-in uses. Define REAL_HEADER
// and put HIP's headers on the include path to check it against them instead.
#pragma once

#ifdef REAL_HEADER
#include <hip/hip_runtime_api.h>
#else
#include <stddef.h>

typedef int hipError_t, hipDeviceAttribute_t, hipMemPoolAttr, hipMemcpyKind;
typedef void *hipDeviceptr_t, *hipEvent_t, *hipFunction_t, *hipMemPool_t,
    *hipModule_t, *hipStream_t;

enum {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorNoDevice = 100,
  hipErrorNoBinaryForGpu = 209,
  hipErrorIllegalState = 401,
  hipErrorNotFound = 500,
  hipErrorIllegalAddress = 700,
  hipErrorNotSupported = 801,

  hipDeviceAttributeMaxThreadsPerBlock = 56,
  hipDeviceAttributeMaxThreadsPerMultiProcessor = 57,
  hipDeviceAttributeMultiprocessorCount = 63,
  hipDeviceAttributeMaxSharedMemoryPerBlock = 74,
  hipDeviceAttributeMemoryPoolsSupported = 88,

  hipEventDisableTiming = 2,
  hipMemAttachGlobal = 1,
  hipMemPoolAttrReleaseThreshold = 4,
  hipMemcpyDefault = 4,
};

enum hipLimit_t { hipLimitStackSize = 0 };

// What the manual's program calls.
const char *hipGetErrorName(hipError_t);
hipError_t hipMallocManaged(void **, size_t, unsigned);
hipError_t hipFree(void *);
hipError_t hipModuleLoad(hipModule_t *, const char *);
hipError_t hipModuleUnload(hipModule_t);
hipError_t hipModuleGetFunction(hipFunction_t *, hipModule_t, const char *);
hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned, unsigned, unsigned,
                                 unsigned, unsigned, unsigned, unsigned,
                                 hipStream_t, void **, void **);
hipError_t hipStreamSynchronize(hipStream_t);

#ifdef HIP_5
typedef struct {
  char before[396], gcnArchName[256], after[140];
} hipDeviceProp_t;
#else
#define hipGetDeviceProperties hipGetDevicePropertiesR0600
typedef struct {
  char before[1160], gcnArchName[256], after[56];
} hipDeviceProp_t;
#endif
#endif
