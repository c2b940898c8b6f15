// A second printer, so that one run of the back end gives the object file and
// its text. The text has a machine and an MC context of its own, and so shares
// only the labels that are part of the machine code.

#ifndef MLIR_HSACO_LISTING_H
#define MLIR_HSACO_LISTING_H

#include "Version.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

namespace mlir_hsaco {

/// Lets the object's printer place the labels that the text's has placed.
class ReleaseLabels : public llvm::MachineFunctionPass {
  static inline char id = 0;

  static void release(llvm::MCSymbol *label) {
    if (!label)
      return;
    label->setRedefinable(true);
    label->redefineIfPossible();
  }

public:
  ReleaseLabels() : MachineFunctionPass(id) {}

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    for (llvm::MachineBasicBlock &block : function) {
      release(block.getSymbol());
      release(block.getEndSymbol());
      for (llvm::MachineInstr &instruction : block.instrs()) {
        release(instruction.getPreInstrSymbol());
        release(instruction.getPostInstrSymbol());
      }
    }
    return false;
  }
};

class Listing {
  llvm::TargetMachine &machine;
  llvm::TargetOptions options;
  llvm::SourceMgr sources;
  std::unique_ptr<llvm::MCContext> context;
  llvm::raw_svector_ostream stream;

public:
  Listing(llvm::TargetMachine &machine, llvm::SmallVectorImpl<char> &text)
      : machine(machine), options(machine.Options),
        context(version::createContext(machine, sources)), stream(text) {
    machine.Options.MCOptions.AsmVerbose = true;
    context->setObjectFileInfo(machine.getObjFileLowering());
    // The object's printer reports the same.
    context->setDiagnosticHandler([](auto &&...) {});
    // Both contexts number labels that end up in the text.
    llvm::StringRef stem = context->createNamedTempSymbol()->getName();
    auto &labels = context->getSymbols().find(stem.drop_back())->second;
    const_cast<llvm::MCSymbolTableValue &>(labels).NextUniqueID = 1'000'000'000;
  }

  ~Listing() { machine.Options = options; }

  /// Comes just before the object's printer, whose context is `shared`.
  void addPasses(llvm::legacy::PassManagerBase &passes,
                 llvm::MCContext &shared) {
    shared.setUseNamesOnTempLabels(true);
    machine.addAsmPrinter(passes, stream, nullptr,
                          llvm::CodeGenFileType::AssemblyFile, *context);
    passes.add(new ReleaseLabels);
  }
};

} // namespace mlir_hsaco

#endif
