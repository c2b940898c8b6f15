// A back end that leaves a machine pass out for some functions. LLVM has no
// switch for that, and keeps its passes' classes to itself.

#ifndef MLIR_HSACO_VETOES_H
#define MLIR_HSACO_VETOES_H

#include "Requests.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/Regex.h"

namespace mlir_hsaco {

class VetoedPass : public llvm::FunctionPass {
  static inline char id = 0;
  std::unique_ptr<llvm::FunctionPass> pass;
  Veto veto;

  bool applies(const llvm::MachineFunction &function) const {
    const llvm::TargetInstrInfo *table = function.getSubtarget().getInstrInfo();
    for (const llvm::MachineBasicBlock &block : function)
      for (const llvm::MachineInstr &instruction : block.instrs())
        if (table->getName(instruction.getOpcode())
                .starts_with(veto.opcode.ref()) &&
            matches(instruction))
          return true;
    return false;
  }

  bool matches(const llvm::MachineInstr &instruction) const {
    std::string text;
    llvm::raw_string_ostream stream(text);
    // An empty tracker saves numbering the function's values for each line.
    llvm::ModuleSlotTracker slots(nullptr);
    instruction.print(stream, slots, /*IsStandalone=*/true, /*SkipOpers=*/false,
                      /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
    return llvm::Regex(veto.pattern.ref()).match(text);
  }

public:
  VetoedPass(llvm::FunctionPass *pass, Veto veto)
      : FunctionPass(id), pass(pass), veto(veto) {}

  llvm::StringRef getPassName() const override { return pass->getPassName(); }

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    pass->getAnalysisUsage(usage);
  }

  bool doInitialization(llvm::Module &module) override {
    return pass->doInitialization(module);
  }

  bool runOnFunction(llvm::Function &function) override {
    auto &machineModule = getAnalysis<llvm::MachineModuleInfoWrapperPass>();
    auto *lowered = machineModule.getMMI().getMachineFunction(function);
    if (lowered && applies(*lowered))
      return false;
    // The manager gives analyses only to the passes that it knows of.
    llvm::PMDataManager &manager = getResolver()->getPMDataManager();
    if (!pass->getResolver())
      pass->setResolver(new llvm::AnalysisResolver(manager));
    manager.initializeAnalysisImpl(pass.get());
    return pass->runOnFunction(function);
  }
};

class VetoingPassManager : public llvm::legacy::PassManager {
  llvm::ArrayRef<Veto> vetoes;

public:
  explicit VetoingPassManager(llvm::ArrayRef<Veto> vetoes) : vetoes(vetoes) {}

  void add(llvm::Pass *pass) override {
    const llvm::PassInfo *info = llvm::Pass::lookupPassInfo(pass->getPassID());
    for (const Veto &veto : vetoes)
      if (info && info->getPassArgument() == veto.pass.ref())
        pass = new VetoedPass(static_cast<llvm::FunctionPass *>(pass), veto);
    PassManager::add(pass);
  }
};

} // namespace mlir_hsaco

#endif
