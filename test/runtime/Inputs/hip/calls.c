// The record of calls, injected failures, and the life of handles.
#include "stand_in.h"
#include <stdarg.h>

Object *objects;
static bool shut_down;

void require(bool holds, const char *function, const char *condition) {
  if (holds)
    return;
  fflush(stdout);
  fprintf(stderr, "HIP was misused: %s requires %s\n", function, condition);
  abort();
}

bool record_call(const char *function, hipError_t *injected, const char *format,
                 ...) {
  require(!shut_down, function, "that HIP has not shut down");
  va_list arguments;
  va_start(arguments, format);
  printf("%s(", function);
  vprintf(format, arguments);
  puts(")");
  va_end(arguments);

  const char *failure = getenv("STAND_IN_FAIL");
  size_t length = strlen(function);
  if (!failure || strncmp(failure, function, length) || failure[length] != ':')
    return false;
  *injected = atoi(failure + length + 1);
  return true;
}

const char *hipGetErrorName(hipError_t error) {
#define NAME(constant)                                                         \
  if (error == constant)                                                       \
  return #constant
  NAME(hipErrorInvalidValue);
  NAME(hipErrorOutOfMemory);
  NAME(hipErrorNoDevice);
  NAME(hipErrorNoBinaryForGpu);
  NAME(hipErrorIllegalState);
  NAME(hipErrorIllegalAddress);
  NAME(hipErrorNotSupported);
  return "hipErrorUnknown";
}

void *create(const char *kind) {
  int number = 1;
  for (Object *other = objects; other; other = other->next)
    number += !strcmp(other->kind, kind);
  Object *object = malloc(sizeof *object);
  *object = (Object){
      .next = objects, .kind = kind, .live = true, .device = current_device};
  snprintf(object->name, sizeof object->name, "%s%d", kind, number);
  return objects = object;
}

Object *live(void *handle, const char *kind) {
  Object *object = objects;
  while (object && object != handle)
    object = object->next;
  REQUIRE(object && object->live && !strcmp(object->kind, kind));
  return object;
}

static void shut_hip_down(void) {
  shut_down = true;
  printf("live at exit: [");
  for (Object *object = objects; object; object = object->next)
    if (object->live)
      printf(" %s", object->name);
  puts(" ]");
}

// This is when the real library's static destructors are registered.
__attribute__((constructor)) static void start_hip(void) {
  atexit(shut_hip_down);
}
