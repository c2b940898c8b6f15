// Text on its way to and from Rust. ffi.rs has the other side.

#ifndef MLIR_HSACO_FFI_H
#define MLIR_HSACO_FFI_H

#include "llvm/ADT/StringRef.h"

namespace mlir_hsaco {

/// Borrowed bytes.
struct Str {
  const char *data;
  size_t size;

  Str(llvm::StringRef text) : data(text.data()), size(text.size()) {}
  llvm::StringRef ref() const { return {data, size}; }
};

/// Hands text to Rust. Never used under the guard, which must not jump over a
/// Rust frame.
struct Sink {
  void *state;
  void (*receive)(void *, Str);

  void operator()(llvm::StringRef text) const { receive(state, text); }
};

} // namespace mlir_hsaco

#endif
