// LLVM's assembler, from text to an object file.

#include "Bridge.h"
#include "Version.h"

#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
constexpr StringLiteral inputName = "<input>";

/// Writes four fields, each with a NUL after it. The line is 0 for a place in
/// a macro's body or in another file.
void record(const SMDiagnostic &diagnostic, void *records) {
  StringRef kind = diagnostic.getKind() == SourceMgr::DK_Error     ? "error"
                   : diagnostic.getKind() == SourceMgr::DK_Warning ? "warning"
                                                                   : "note";
  int line = diagnostic.getFilename() == inputName ? diagnostic.getLineNo() : 0;
  *static_cast<raw_ostream *>(records)
      << kind << '\0' << line << '\0' << diagnostic.getColumnNo() + 1 << '\0'
      << diagnostic.getMessage().split('\0').first << '\0';
}

bool runAssembler(const TargetMachine &machine, StringRef text,
                  raw_pwrite_stream &object, raw_ostream &records) {
  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(text, inputName),
                             {});
  sources.setDiagHandler(record, &records);
  const Target &target = machine.getTarget();
  const MCTargetOptions &options = machine.Options.MCOptions;
  std::unique_ptr<MCContext> context = version::createContext(machine, sources);
  context->setDiagnosticHandler([&](const SMDiagnostic &diagnostic, bool,
                                    const SourceMgr &,
                                    auto &) { record(diagnostic, &records); });
  std::unique_ptr<MCObjectFileInfo> sections(
      target.createMCObjectFileInfo(*context, /*PIC=*/true));
  context->setObjectFileInfo(sections.get());

  const MCSubtargetInfo &subtarget = *context->getSubtargetInfo();
  std::unique_ptr<MCAsmBackend> backend(target.createMCAsmBackend(
      subtarget, *context->getRegisterInfo(), options));
  std::unique_ptr<MCObjectWriter> writer = backend->createObjectWriter(object);
  std::unique_ptr<MCStreamer> streamer(target.createMCObjectStreamer(
      machine.getTargetTriple(), *context, std::move(backend),
      std::move(writer),
      std::unique_ptr<MCCodeEmitter>(
          target.createMCCodeEmitter(*machine.getMCInstrInfo(), *context)),
      subtarget));
  auto [parser, targetParser] =
      version::createParsers(machine, sources, *streamer);
  parser->setTargetParser(*targetParser);
  return !parser->Run(/*NoInitialTextSection=*/false) && !context->hadError();
}
} // namespace

extern "C" void mlirHsacoAssemble(Assemble *request) {
  SmallVector<char, 0> bytes;
  raw_svector_ostream object(bytes);
  std::string diagnostics;
  raw_string_ostream records(diagnostics);
  if (runAssembler(unwrapMachine(request->machine), request->text.ref(), object,
                   records))
    request->output = toBuffer({bytes.data(), bytes.size()});
  request->diagnostics = toBuffer(diagnostics);
}
