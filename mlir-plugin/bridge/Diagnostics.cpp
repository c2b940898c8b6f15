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
                                        Text message) {
  // Not `Operation::emitError`, which would attach the whole operation.
  Location at = Location::getFromOpaquePointer(location);
  (isError ? emitError(at) : emitWarning(at)) << message.ref().str();
}

/// Gives nothing for a location that has no file in it. `findInstanceOf` would
/// recurse, and locations can be nested without limit.
extern "C" void mlirHsacoFindFilePosition(OpaqueLocation location,
                                          Sink<FilePosition> sink) {
  SmallVector<Location> pending = {Location::getFromOpaquePointer(location)};
  DenseSet<Location> seen;
  while (!pending.empty()) {
    LocationAttr next = pending.pop_back_val();
    if (auto position = dyn_cast<FileLineColLoc>(next))
      return sink({position.getFilename().getValue(), position.getLine(),
                   position.getColumn()});
    if (!seen.insert(next).second)
      continue;
    if (auto call = dyn_cast<CallSiteLoc>(next))
      pending.append({call.getCaller(), call.getCallee()});
    else if (auto fused = dyn_cast<FusedLoc>(next))
      llvm::append_range(pending, llvm::reverse(fused.getLocations()));
    else if (auto name = dyn_cast<NameLoc>(next))
      pending.push_back(name.getChildLoc());
    else if (auto opaque = dyn_cast<OpaqueLoc>(next))
      pending.push_back(opaque.getFallbackLocation());
  }
}
