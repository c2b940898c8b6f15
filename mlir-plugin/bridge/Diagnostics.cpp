// Taking MLIR's diagnostics, and emitting ours.

#include "Bridge.h"

#include "mlir/IR/Operation.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// Takes the diagnostics that this thread emits, while it exists.
class DiagnosticCapture {
public:
  explicit DiagnosticCapture(MLIRContext *context)
      : handler(context,
                [this](Diagnostic &diagnostic) { return take(diagnostic); }) {}

  void report(Sink<CapturedDiagnostic> sink) const {
    for (const Entry &entry : entries)
      sink({entry.location.getAsOpaquePointer(), StringRef(entry.message),
            entry.isError});
  }

private:
  struct Entry {
    Location location;
    std::string message;
    bool isError;
  };

  LogicalResult take(Diagnostic &diagnostic) {
    if (llvm::get_threadid() != thread)
      return failure();
    // The notes are left out: they print the operation, however large.
    entries.push_back({diagnostic.getLocation(), diagnostic.str(),
                       diagnostic.getSeverity() == DiagnosticSeverity::Error});
    return success();
  }

  uint64_t thread = llvm::get_threadid();
  std::vector<Entry> entries;
  /// Last, since other threads may call it as soon as it is registered.
  ScopedDiagnosticHandler handler;
};
} // namespace

extern "C" void *mlirHsacoBeginCapture(MLIRContext *context) {
  return new DiagnosticCapture(context);
}

extern "C" void mlirHsacoEndCapture(void *state,
                                    Sink<CapturedDiagnostic> sink) {
  auto *capture = static_cast<DiagnosticCapture *>(state);
  capture->report(sink);
  delete capture;
}

extern "C" void mlirHsacoEmitDiagnostic(OpaqueLocation location, bool isError,
                                        Text message, const Note *notes,
                                        size_t noteCount) {
  // Not `Operation::emitError`, which would attach the whole operation.
  Location at = Location::getFromOpaquePointer(location);
  InFlightDiagnostic diagnostic = isError ? emitError(at) : emitWarning(at);
  diagnostic << message.ref().str();
  for (auto [position, text] : ArrayRef(notes, noteCount))
    diagnostic.attachNote(FileLineColLoc::get(
        at.getContext(), position.file.ref(), position.line, position.column))
        << text.ref().str();
}
