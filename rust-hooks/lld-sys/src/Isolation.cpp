// What lld calls in place of the functions listed in build.rs. With these it
// sees no file and no environment, and leaves the host's options, signal
// handlers and life alone.

#include "Link.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mlir_hsaco::lld_shim;

namespace {
class MemoryOutput final : public FileOutputBuffer {
public:
  MemoryOutput(StringRef path, std::unique_ptr<WritableMemoryBuffer> buffer)
      : FileOutputBuffer(path), buffer(std::move(buffer)) {}

  uint8_t *getBufferStart() const override {
    return reinterpret_cast<uint8_t *>(buffer->getBufferStart());
  }
  uint8_t *getBufferEnd() const override {
    return getBufferStart() + getBufferSize();
  }
  size_t getBufferSize() const override { return buffer->getBufferSize(); }

  Error commit() override {
    current->output = wrap(buffer.release());
    return Error::success();
  }

private:
  std::unique_ptr<WritableMemoryBuffer> buffer;
};
} // namespace

extern "C" void mlirHsacoLldNothing() {}

extern "C" char *mlirHsacoLldGetenv(const char *) { return nullptr; }

extern "C" [[noreturn]] void mlirHsacoLldExit(int, bool) {
  std::longjmp(onExit, 1);
}

/// The object files that LTO has made.
SmallVector<void *, 0> compileNoBitcode() asm("mlirHsacoLldCompileNoBitcode");

SmallVector<void *, 0> compileNoBitcode() { return {}; }

ErrorOr<std::unique_ptr<MemoryBuffer>>
openInput(const Twine &, bool, bool, bool,
          std::optional<Align>) asm("mlirHsacoLldOpenInput");

ErrorOr<std::unique_ptr<MemoryBuffer>> openInput(const Twine &path, bool, bool,
                                                 bool, std::optional<Align>) {
  std::string name = path.str();
  // A copy, because lld needs its inputs aligned.
  for (const Input &input : ArrayRef(current->inputs, current->inputCount))
    if (name == input.name)
      return MemoryBuffer::getMemBufferCopy({input.data, input.size}, name);
  return std::make_error_code(std::errc::no_such_file_or_directory);
}

Expected<std::unique_ptr<FileOutputBuffer>>
openOutput(StringRef, size_t, unsigned) asm("mlirHsacoLldOpenOutput");

Expected<std::unique_ptr<FileOutputBuffer>> openOutput(StringRef path,
                                                       size_t size, unsigned) {
  auto buffer = WritableMemoryBuffer::getNewMemBuffer(size);
  if (!buffer)
    return createStringError("out of memory");
  return std::make_unique<MemoryOutput>(path, std::move(buffer));
}
