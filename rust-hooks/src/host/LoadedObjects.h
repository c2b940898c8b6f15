#ifndef MLIR_HSACO_LOADED_OBJECTS_H
#define MLIR_HSACO_LOADED_OBJECTS_H

#include <cstdint>
#include <link.h>

namespace mlir_hsaco {

/// A program or a shared library in this process.
struct LoadedObject {
  const char *path = "";
  uintptr_t begin = 0, end = 0;
  /// The segments' addresses count from `bias`.
  uintptr_t bias = 0;
  const ElfW(Phdr) *segments = nullptr;
  size_t segmentCount = 0;

  bool contains(const void *address) const {
    auto number = reinterpret_cast<uintptr_t>(address);
    return begin <= number && number < end;
  }
};

LoadedObject objectAt(const void *address);

/// The one that has LLVM's code.
LoadedObject llvmObject();

} // namespace mlir_hsaco

#endif
