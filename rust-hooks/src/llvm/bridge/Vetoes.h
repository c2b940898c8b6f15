// Leaves a pass out for some functions or loops. LLVM has no switch for that,
// and keeps its passes' classes to itself.

#ifndef MLIR_HSACO_VETOES_H
#define MLIR_HSACO_VETOES_H

#include "Requests.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopPass.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManagers.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Regex.h"

#include <set>

namespace mlir_hsaco {

/// One line, in the form that `Veto::pattern` documents.
inline std::string describe(const llvm::MachineInstr &instruction) {
  const llvm::MachineFunction &function = *instruction.getMF();
  const llvm::TargetSubtargetInfo &chip = function.getSubtarget();
  std::string text(chip.getInstrInfo()->getName(instruction.getOpcode()));
  llvm::raw_string_ostream stream(text);
  for (const llvm::MachineOperand &operand : instruction.operands()) {
    const llvm::MachineOperand *shown = &operand;
    if (operand.isReg() && operand.isUse() && operand.getReg().isVirtual())
      if (auto *maker =
              function.getRegInfo().getUniqueVRegDef(operand.getReg());
          maker && maker->isMoveImmediate())
        shown = &maker->getOperand(1);
    if (shown->isImm())
      stream << ' ' << llvm::format_hex(shown->getImm(), 0);
    else if (shown->isReg())
      stream << (shown->isDead() ? " dead:" : " ")
             << llvm::printReg(shown->getReg(), chip.getRegisterInfo());
  }
  return text + '\n';
}

inline std::string describeWithUsers(const llvm::MachineInstr &instruction) {
  const llvm::MachineRegisterInfo &registers =
      instruction.getMF()->getRegInfo();
  std::set<std::string> users;
  for (const llvm::MachineOperand &result : instruction.defs())
    if (result.getReg().isVirtual())
      for (auto &user : registers.use_nodbg_instructions(result.getReg()))
        users.insert(describe(user));
  return describe(instruction) + llvm::join(users, "");
}

/// The manager gives analyses only to the passes that it knows of.
inline void lendAnalyses(llvm::Pass &wrapper, llvm::Pass &pass) {
  llvm::PMDataManager &manager = wrapper.getResolver()->getPMDataManager();
  if (!pass.getResolver())
    pass.setResolver(new llvm::AnalysisResolver(manager));
  manager.initializeAnalysisImpl(&pass);
}

class VetoedPass : public llvm::FunctionPass {
  static inline char id = 0;
  std::unique_ptr<llvm::FunctionPass> pass;
  Veto veto;

  bool applies(const llvm::MachineFunction &function) const {
    const llvm::TargetInstrInfo *table = function.getSubtarget().getInstrInfo();
    auto starts = llvm::to_vector(llvm::split(veto.opcodes.ref(), ' '));
    for (const llvm::MachineBasicBlock &block : function)
      for (const llvm::MachineInstr &instruction : block.instrs())
        for (llvm::StringRef start : starts)
          if (table->getName(instruction.getOpcode()).starts_with(start) &&
              llvm::Regex(veto.pattern.ref(), llvm::Regex::Newline)
                  .match(describeWithUsers(instruction)))
            return true;
    return false;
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
    lendAnalyses(*this, *pass);
    return pass->runOnFunction(function);
  }
};

/// Skips the loops that have a certain hint in their metadata.
class VetoedLoopPass : public llvm::LoopPass {
  static inline char id = 0;
  std::unique_ptr<llvm::LoopPass> pass;
  llvm::StringRef hint;

public:
  VetoedLoopPass(llvm::LoopPass *pass, llvm::StringRef hint)
      : LoopPass(id), pass(pass), hint(hint) {}

  llvm::StringRef getPassName() const override { return pass->getPassName(); }

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    pass->getAnalysisUsage(usage);
  }

  bool runOnLoop(llvm::Loop *loop, llvm::LPPassManager &manager) override {
    if (llvm::getBooleanLoopAttribute(loop, hint))
      return false;
    lendAnalyses(*this, *pass);
    return pass->runOnLoop(loop, manager);
  }
};

} // namespace mlir_hsaco

#endif
