#include "Bridge.h"

using namespace mlir_hsaco;

/// A loop that is here so that one guarded call covers all of it. Each line
/// starts with the instruction's offset and a colon.
extern "C" void mlirHsacoDisassemble(Disassemble *request) {
  auto *code =
      reinterpret_cast<uint8_t *>(const_cast<char *>(request->code.data));
  std::string text;
  char line[256];
  for (size_t offset = 0; offset + 4 <= request->code.size;) {
    size_t size = LLVMDisasmInstruction(request->disassembler, code + offset,
                                        request->code.size - offset, 0, line,
                                        sizeof line);
    if (size)
      text += std::to_string(offset) + ':' + line + '\n';
    offset += size ? size : 4;
  }
  request->text = toBuffer(text);
}
