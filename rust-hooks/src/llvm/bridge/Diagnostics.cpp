// Keeps a context's diagnostics for Rust. Without a handler, LLVM prints an
// error and exits.

#include "Bridge.h"
#include "host/Guard.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
struct Entry {
  bool isError;
  std::string function, message, activity;
};

struct Collector final : DiagnosticHandler {
  std::vector<Entry> entries;

  bool handleDiagnostics(const DiagnosticInfo &info) override {
    if (info.getSeverity() != DS_Error && info.getSeverity() != DS_Warning)
      return true;
    Entry entry{info.getSeverity() == DS_Error, {}, {}, describeActivity()};
    raw_string_ostream stream(entry.message);
    DiagnosticPrinterRawOStream printer(stream);
    if (auto *unsupported = dyn_cast<DiagnosticInfoUnsupported>(&info)) {
      entry.function = unsupported->getFunction().getName();
      stream << unsupported->getMessage();
    } else if (auto *generic = dyn_cast<DiagnosticInfoGenericWithLoc>(&info)) {
      entry.function = generic->getFunction().getName();
      stream << generic->getMsgStr();
    } else if (auto *limit = dyn_cast<DiagnosticInfoResourceLimit>(&info)) {
      entry.function = limit->getFunction().getName();
      stream << limit->getResourceName() << " (" << limit->getResourceSize()
             << ") exceeds limit (" << limit->getResourceLimit() << ")";
    } else {
      info.print(printer);
    }
    // Going on frees all that the passes hold, but they may crash on what an
    // error left behind. The assembler's come too late for that.
    bool mayCrashHost = !isa<DiagnosticInfoSrcMgr>(info) && !catchesCrashes();
    // After this one, LLVM prints the instruction on the host's standard error.
    bool wouldPrint =
        StringRef(entry.message).contains("Illegal instruction detected");
    entries.push_back(std::move(entry));
    if (info.getSeverity() == DS_Error && (mayCrashHost || wouldPrint) &&
        catchesFatalErrors())
      report_fatal_error("stopped at an error");
    return true;
  }
};
} // namespace

extern "C" LLVMContextRef mlirHsacoCreateContext() {
  auto *context = new LLVMContext;
  context->setDiagnosticHandler(std::make_unique<Collector>());
  return wrap(context);
}

/// Gives `sink` four strings a diagnostic: its severity, its function if it
/// names one, its message, and what LLVM was doing.
extern "C" void mlirHsacoTakeDiagnostics(LLVMContextRef context, Sink sink) {
  auto *collector = static_cast<Collector *>(
      const_cast<DiagnosticHandler *>(unwrap(context)->getDiagHandlerPtr()));
  for (const Entry &entry : std::exchange(collector->entries, {})) {
    sink(entry.isError ? "error" : "warning");
    sink(entry.function);
    sink(entry.message);
    sink(entry.activity);
  }
}
