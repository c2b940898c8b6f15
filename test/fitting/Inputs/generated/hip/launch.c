// Modules and launches. The kernels come from the library that STAND_IN_KERNELS
// names, which kernel_library.py builds.

#include "device.h"
#include "stand_in.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WAVE_SIZE = 64, MAX_ARGUMENT_BYTES = 1024 };

typedef struct {
  void (*entry)(const void *arguments);
  void (*register_variables)(void);
  /// A character for each argument: `p` for a pointer, `n` for a `noalias`
  /// pointer, or else its size as a digit.
  const char *signature;
} Kernel;

/// The start of the hidden arguments of code object version 5.
typedef struct {
  uint32_t grid[3];
  uint16_t block[3];
  char rest[238];
} HiddenArguments;

typedef struct {
  const Kernel *kernel;
  HiddenArguments hidden;
  _Alignas(16) char arguments[MAX_ARGUMENT_BYTES];
  int noalias_offsets[MAX_POINTERS], noalias_count;
} Launch;

bool device_map(char *start, size_t size);
const char *device_launch(void (*entry)(const void *), const void *arguments,
                          const void *hidden, const Shape *launch);

static const uint32_t *grid;

// device.c counts work-groups along one axis.
int device_grid_position_x(void) { return group_id % grid[0]; }
int device_grid_position_y(void) { return group_id / grid[0] % grid[1]; }
int device_grid_position_z(void) { return group_id / grid[0] / grid[1]; }

static uint32_t crc32(const uint8_t *bytes, size_t size) {
  uint32_t crc = ~0u;
  for (size_t index = 0; index < size; index++) {
    crc ^= bytes[index];
    for (int bit = 0; bit < 8; bit++)
      crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/// A module is the checksum of its code object, whose section table comes last.
hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
  const Elf64_Ehdr *header = image;
  size_t size = header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr);
  uint32_t checksum = crc32(image, size);
  *module = keep(&checksum, sizeof checksum);
  return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t) { return hipSuccess; }

static void *symbol(hipModule_t module, const char *name, const char *suffix) {
  static void *library;
  if (!library) {
    if (!device_map((char *)LDS_START, LDS_BYTES))
      fail("cannot map LDS and the stacks");
    if (!(library = dlopen(getenv("STAND_IN_KERNELS"), RTLD_NOW)))
      fail(dlerror());
  }
  char full_name[256];
  snprintf(full_name, sizeof full_name, "m%08x.%s%s", *(uint32_t *)module, name,
           suffix);
  void *address = dlsym(library, full_name);
  if (!address)
    fail(dlerror());
  return address;
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module,
                                const char *name) {
  Kernel kernel = {symbol(module, name, ".launch"),
                   symbol(module, "register_variables", ""),
                   symbol(module, name, ".signature")};
  *function = keep(&kernel, sizeof kernel);
  return hipSuccess;
}

static void run_launch(void *details) {
  Launch *launch = details;
  const uint16_t *block = launch->hidden.block;
  grid = launch->hidden.grid;
  Shape size = {.groups = grid[0] * grid[1] * grid[2],
                .block = {block[0], block[1], block[2]},
                .wave_size = WAVE_SIZE};
  expose_memory_to_kernel();
  device_register(&launch->hidden, sizeof launch->hidden, CONSTANT_SPACE);
  launch->kernel->register_variables();
  for (int index = 0; index < launch->noalias_count; index++) {
    char **pointer =
        (char **)&launch->arguments[launch->noalias_offsets[index]];
    *pointer = isolate_buffer(*pointer);
  }
  if (*device_launch(launch->kernel->entry, launch->arguments, &launch->hidden,
                     &size))
    fail(fault);
  merge_isolated_buffers();
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned, hipStream_t stream,
                                 void **values, void **) {
  Launch launch = {.kernel = function,
                   .hidden.grid = {grid_x, grid_y, grid_z},
                   .hidden.block = {block_x, block_y, block_z}};
  Work work = {.run = run_launch};
  size_t offset = 0;
  for (const char *kind = launch.kernel->signature; *kind; kind++, values++) {
    bool is_pointer = *kind == 'p' || *kind == 'n';
    size_t size = is_pointer ? sizeof(void *) : (size_t)(*kind - '0');
    offset = (offset + size - 1) / size * size;
    if (offset >= MAX_ARGUMENT_BYTES || work.pointer_count == MAX_POINTERS)
      fail("a kernel has too many arguments");
    memcpy(launch.arguments + offset, *values, size);
    if (*kind == 'n')
      launch.noalias_offsets[launch.noalias_count++] = offset;
    if (is_pointer)
      work.pointers[work.pointer_count++] = *(void **)*values;
    offset += size;
    counts.argument_bytes += size;
  }
  counts.launches++;
  counts.noalias_arguments += launch.noalias_count;
  work.details = keep(&launch, sizeof launch);
  enqueue(stream, work);
  return hipSuccess;
}
