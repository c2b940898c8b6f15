// What LLVM can prove of a function's values.

#include "Bridge.h"
#include "Version.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// Each analysis runs when it is first asked for.
struct ValueAnalyses {
  Function &function;
  FunctionAnalysisManager manager = {};

  template <typename Analysis> auto &get() {
    return manager.getResult<Analysis>(function);
  }
};

ValueAnalyses &unwrapFacts(void *facts) {
  return *static_cast<ValueAnalyses *>(facts);
}
} // namespace

extern "C" void *mlirHsacoAnalyzeValues(LLVMValueRef function,
                                        LLVMTargetMachineRef machine) {
  auto *facts = new ValueAnalyses{*unwrap<Function>(function)};
  FunctionAnalysisManager &manager = facts->manager;
  manager.registerPass([] { return PassInstrumentationAnalysis(); });
  manager.registerPass([] { return AssumptionAnalysis(); });
  manager.registerPass([] { return DominatorTreeAnalysis(); });
  manager.registerPass([] { return CycleAnalysis(); });
  manager.registerPass([] { return UniformityInfoAnalysis(); });
  manager.registerPass(
      [&] { return unwrapMachine(machine).getTargetIRAnalysis(); });
  return facts;
}

extern "C" void mlirHsacoDisposeValues(void *facts) {
  delete &unwrapFacts(facts);
}

/// For a vector, what holds in every lane.
extern "C" BitFacts mlirHsacoKnownBits(void *facts, LLVMValueRef value,
                                       LLVMValueRef place) {
  auto &assumptions = unwrapFacts(facts).get<AssumptionAnalysis>();
  auto &tree = unwrapFacts(facts).get<DominatorTreeAnalysis>();
  auto *user = unwrap<Instruction>(place);
  const DataLayout &layout = user->getDataLayout();
  KnownBits known =
      computeKnownBits(unwrap(value), layout, &assumptions, user, &tree);
  return {known.Zero.zextOrTrunc(64).getZExtValue(), known.getBitWidth(),
          known.countMinLeadingZeros(),
          ComputeNumSignBits(unwrap(value), layout, &assumptions, user, &tree),
          known.countMinPopulation()};
}

extern "C" BitFacts mlirHsacoKnownBitsOfLane(void *facts, LLVMValueRef vector,
                                             unsigned lane,
                                             LLVMValueRef place) {
  if (Value *element = findScalarElement(unwrap(vector), lane))
    return mlirHsacoKnownBits(facts, wrap(element), place);
  auto *user = unwrap<Instruction>(place);
  auto *index = ConstantInt::get(Type::getInt32Ty(user->getContext()), lane);
  auto *element = ExtractElementInst::Create(unwrap(vector), index, "",
                                             user->getIterator());
  BitFacts known = mlirHsacoKnownBits(facts, wrap(element), place);
  element->eraseFromParent();
  return known;
}

extern "C" bool mlirHsacoIsDivergent(void *facts, LLVMValueRef value) {
  return version::isDivergent(unwrapFacts(facts).get<UniformityInfoAnalysis>(),
                              unwrap(value));
}

extern "C" bool mlirHsacoHasDivergentBranch(void *facts,
                                            LLVMBasicBlockRef block) {
  return unwrapFacts(facts)
      .get<UniformityInfoAnalysis>()
      .hasDivergentTerminator(*unwrap(block));
}

extern "C" bool mlirHsacoIsFree(void *facts, LLVMValueRef instruction) {
  return unwrapFacts(facts).get<TargetIRAnalysis>().getInstructionCost(
             unwrap<Instruction>(instruction),
             TargetTransformInfo::TCK_Latency) == 0;
}
