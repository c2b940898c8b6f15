#include "Bridge.h"

using namespace mlir_hsaco;

/// A loop that is here so that one guarded call covers all of it.
extern "C" void mlirHsacoCountInstructions(Count *request) {
  auto *code =
      reinterpret_cast<uint8_t *>(const_cast<char *>(request->code.data));
  char text[32];
  for (size_t offset = 0; offset + 4 <= request->code.size;) {
    size_t size = LLVMDisasmInstruction(request->disassembler, code + offset,
                                        request->code.size - offset, 0, text,
                                        sizeof text);
    if (size &&
        llvm::StringRef(text).ltrim().starts_with(request->prefix.ref()))
      ++request->count;
    offset += size ? size : 4;
  }
}
