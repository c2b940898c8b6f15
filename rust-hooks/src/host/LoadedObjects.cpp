// Which loaded file an address is in. `dladdr` would also search the file's
// symbols, which takes a millisecond in LLVM.

#include "LoadedObjects.h"
#include "support/Ffi.h"

#include "llvm-c/Core.h"
#include "llvm/ADT/ArrayRef.h"

#include <link.h>

using namespace mlir_hsaco;

LoadedObject mlir_hsaco::objectAt(const void *address) {
  struct Search {
    const void *address;
    LoadedObject found;
  } search = {address, {}};
  auto visit = [](dl_phdr_info *info, size_t, void *state) -> int {
    LoadedObject object = {info->dlpi_name, UINTPTR_MAX,     0,
                           info->dlpi_addr, info->dlpi_phdr, info->dlpi_phnum};
    for (const auto &segment :
         llvm::ArrayRef(info->dlpi_phdr, info->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD)
        continue;
      uintptr_t begin = info->dlpi_addr + segment.p_vaddr;
      object.begin = std::min(object.begin, begin);
      // The segments are in the order of their addresses.
      object.end = begin + segment.p_memsz;
    }
    auto &search = *static_cast<Search *>(state);
    if (object.contains(search.address))
      search.found = object;
    return search.found.end != 0;
  };
  dl_iterate_phdr(visit, &search);
  return search.found;
}

LoadedObject mlir_hsaco::llvmObject() {
  return objectAt(reinterpret_cast<void *>(&LLVMContextCreate));
}

extern "C" const void *mlirHsacoAddressInLlvm() {
  return reinterpret_cast<void *>(&LLVMContextCreate);
}

extern "C" void mlirHsacoPathOfObjectAt(const void *address, Sink sink) {
  sink(objectAt(address).path);
}
