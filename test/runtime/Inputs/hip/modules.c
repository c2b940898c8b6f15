// Code objects are read with llvm-readelf, which shares nothing with the
// runtime's own reader. A launch prints the arguments as the kernel sees them.
#define _GNU_SOURCE
#include "stand_in.h"
#include <elf.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  Object *module;
  char name[256];
  int argument_count;
  struct {
    int size;
    bool is_pointer;
  } arguments[64];
} Kernel;

static Kernel kernels[64];
static int kernel_count;

// HIP takes a hidden argument that it does not know for an explicit one.
static bool is_explicit(const char *kind) {
  if (!strcmp(kind, "hidden_dynamic_lds_size"))
    return hip_version() < 60100000;
  return !strstr(kind, "hidden_");
}

// Adds the image's kernels to `kernels`. The keys of each map come sorted.
static void read_metadata(const Elf64_Ehdr *image, Object *module,
                          char target[static 64]) {
  ssize_t bytes = image->e_shoff + image->e_shnum * sizeof(Elf64_Shdr);
  int file = memfd_create("image", 0);
  REQUIRE(write(file, image, bytes) == bytes);
  char line[512], kind[64];
  snprintf(line, sizeof line, "llvm-readelf --notes /dev/fd/%d", file);
  FILE *notes = popen(line, "r");
  for (int size = 0; fgets(line, sizeof line, notes);) {
    REQUIRE(kernel_count < 64);
    Kernel *kernel = &kernels[kernel_count];
    const char *entry = line + strspn(line, " -");
    sscanf(entry, ".size: %d", &size);
    if (strstr(entry, "amdhsa.target:"))
      sscanf(strstr(entry, "-gfx"), "-%63[^'\n]", target);
    sscanf(entry, ".name:%*[ ']%255[^'\n]", kernel->name);
    if (sscanf(entry, ".value_kind: %63s", kind) == 1 && is_explicit(kind)) {
      REQUIRE(kernel->argument_count < 64);
      kernel->arguments[kernel->argument_count].size = size;
      kernel->arguments[kernel->argument_count++].is_pointer =
          !strcmp(kind, "global_buffer");
    }
    if (strstr(entry, ".wavefront_size:"))
      kernels[kernel_count++].module = module;
  }
  REQUIRE(pclose(notes) == 0 && close(file) == 0);
}

// A generic target is taken to cover the chips whose names start like it.
static bool runs_here(const char *target) {
  size_t length = strcspn(target, strstr(target, "generic") ? "-" : ":");
  return !strncmp(target, target_of(current_device), length);
}

hipError_t hipModuleLoadData(hipModule_t *handle, const void *image) {
  const Elf64_Ehdr *header = image;
  REQUIRE(!memcmp(image, ELFMAG, SELFMAG) && (uintptr_t)image % 8 == 0);
  REQUIRE(header->e_type == ET_DYN && header->e_machine == EM_AMDGPU);
  Object *module = create("module");
  char target[64] = "";
  read_metadata(header, module, target);
  module->live = runs_here(target);
  CALL("%s", target);
  if (!module->live)
    return hipErrorNoBinaryForGpu;
  *handle = (hipModule_t)module;
  return hipSuccess;
}

hipError_t hipModuleLoad(hipModule_t *handle, const char *path) {
  static _Alignas(8) char image[1 << 20];
  FILE *file = fopen(path, "rb");
  REQUIRE(file && fread(image, 1, sizeof image, file) < sizeof image);
  fclose(file);
  return hipModuleLoadData(handle, image);
}

hipError_t hipModuleUnload(hipModule_t module) {
  CALL("%s", live(module, "module")->name);
  live(module, "module")->live = false;
  return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t handle,
                                const char *name) {
  Object *module = live(handle, "module");
  CALL("%s, %s", module->name, name);
  REQUIRE(module->device == current_device);
  for (Kernel *kernel = kernels; kernel < kernels + kernel_count; ++kernel) {
    if (kernel->module == module && !strcmp(kernel->name, name)) {
      *function = (hipFunction_t)kernel;
      return hipSuccess;
    }
  }
  return hipErrorNotFound;
}

// Pointers by the name of their buffer, and the rest as bytes in memory order.
static void print_arguments(const Kernel *kernel, void **params) {
  printf("  arguments:");
  for (int index = 0; index < kernel->argument_count; ++index) {
    putchar(' ');
    if (kernel->arguments[index].is_pointer)
      printf("%s", describe_address(*(void **)params[index]));
    else
      for (int byte = 0; byte < kernel->arguments[index].size; ++byte)
        printf("%02x", ((unsigned char *)params[index])[byte]);
  }
  putchar('\n');
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x,
                                 unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes,
                                 hipStream_t stream, void **params,
                                 void **extra) {
  const Kernel *kernel = (Kernel *)function;
  REQUIRE(kernel >= kernels && kernel < kernels + kernel_count);
  Object *module = live(kernel->module, "module"), *queue = stream_of(stream);
  CALL("%s, %s, %ux%ux%u, %ux%ux%u, %u, %s", module->name, kernel->name, grid_x,
       grid_y, grid_z, block_x, block_y, block_z, shared_bytes, queue->name);
  REQUIRE(module->device == queue->device && !extra);
  REQUIRE(grid_x && grid_y && grid_z && block_x && block_y && block_z);
  print_arguments(kernel, params);
  // So that tests know what the profiler should find.
  queue->clock_ms += 0.25 * grid_x;
  return hipSuccess;
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function,
                                            unsigned grid_x, unsigned grid_y,
                                            unsigned grid_z, unsigned block_x,
                                            unsigned block_y, unsigned block_z,
                                            unsigned shared_bytes,
                                            hipStream_t stream, void **params) {
  CALL("%s", "");
  return hipModuleLaunchKernel(function, grid_x, grid_y, grid_z, block_x,
                               block_y, block_z, shared_bytes, stream, params,
                               NULL);
}
