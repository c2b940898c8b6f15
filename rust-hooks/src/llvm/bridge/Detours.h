// Sends a part of a selected value through a register of another class. No IR
// can ask for that.

#ifndef MLIR_HSACO_DETOURS_H
#define MLIR_HSACO_DETOURS_H

#include "Requests.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/ErrorHandling.h"

namespace mlir_hsaco {

class DetourPass : public llvm::MachineFunctionPass {
  static inline char id = 0;
  Detour detour;

  static const llvm::TargetRegisterClass *
  classNamed(const llvm::MachineRegisterInfo &registers, Str name) {
    const llvm::TargetRegisterInfo *table = registers.getTargetRegisterInfo();
    for (unsigned index = 0; index < table->getNumRegClasses(); ++index)
      if (table->getRegClassName(table->getRegClass(index)) == name.ref())
        return table->getRegClass(index);
    llvm::report_fatal_error("a workaround names an unknown register class");
  }

  void reroute(llvm::MachineInstr &copy) const {
    llvm::MachineRegisterInfo &registers = copy.getMF()->getRegInfo();
    llvm::Register part = copy.getOperand(0).getReg();
    llvm::MachineOperand &source = copy.getOperand(1);
    auto *partClass = classNamed(registers, detour.partClass);
    if (!source.getSubReg() ||
        partClass->hasSubClassEq(registers.getRegClass(part)))
      return;
    llvm::Register whole = registers.createVirtualRegister(
        classNamed(registers, detour.wholeClass));
    BuildMI(*copy.getParent(), copy, copy.getDebugLoc(), copy.getDesc(), whole)
        .addReg(source.getReg());
    source.setReg(whole);
    registers.setRegClass(part, partClass);
  }

public:
  explicit DetourPass(Detour detour)
      : MachineFunctionPass(id), detour(detour) {}

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    const llvm::TargetInstrInfo *table = function.getSubtarget().getInstrInfo();
    for (llvm::MachineBasicBlock &block : function)
      for (llvm::MachineInstr &user : block)
        if (table->getName(user.getOpcode()).starts_with(detour.opcode.ref()))
          for (llvm::MachineOperand &operand : user.all_uses())
            if (operand.getReg().isVirtual())
              if (auto *maker =
                      function.getRegInfo().getUniqueVRegDef(operand.getReg());
                  maker && maker->isCopy())
                reroute(*maker);
    return true;
  }
};

} // namespace mlir_hsaco

#endif
