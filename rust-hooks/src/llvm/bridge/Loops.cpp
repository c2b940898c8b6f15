// LLVM's analyses of a function's loops, and its utilities for changing them.

#include "Bridge.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// The dearer analyses, which most functions never need.
struct Evolution {
  TargetLibraryInfoImpl libraryTable;
  TargetLibraryInfo library{libraryTable};
  AssumptionCache assumptions;
  ScalarEvolution scalars;
  BasicAAResult basic;
  ScopedNoAliasAAResult scopes;
  TypeBasedAAResult types{/*UsingTypeSanitizer=*/false};
  AAResults aliases{library};

  Evolution(Function &function, DominatorTree &tree, LoopInfo &loops)
      : libraryTable(function.getParent()->getTargetTriple()),
        assumptions(function),
        scalars(function, library, assumptions, tree, loops),
        basic(function.getDataLayout(), function, library, assumptions, &tree) {
    aliases.addAAResult(basic);
    aliases.addAAResult(scopes);
    aliases.addAAResult(types);
  }
};

struct LoopAnalyses {
  Function &function;
  DominatorTree tree{function};
  LoopInfo loops{tree};
  std::unique_ptr<Evolution> made = nullptr;

  Evolution &evolution() {
    if (!made)
      made = std::make_unique<Evolution>(function, tree, loops);
    return *made;
  }
};

ExpressionKind kindOf(const SCEV *expression) {
  switch (expression->getSCEVType()) {
  case scAddRecExpr:
    return ExpressionKind::Recurrence;
  case scAddExpr:
    return ExpressionKind::Sum;
  case scMulExpr:
    return ExpressionKind::Product;
  case scSignExtend:
    return ExpressionKind::SignExtension;
  case scZeroExtend:
    return ExpressionKind::ZeroExtension;
  case scTruncate:
    return ExpressionKind::Truncation;
  default:
    return ExpressionKind::Other;
  }
}
} // namespace

extern "C" void *mlirHsacoAnalyzeLoops(LLVMValueRef function) {
  return new LoopAnalyses{*unwrap<Function>(function)};
}

static LoopAnalyses &analysesIn(void *handle) {
  return *static_cast<LoopAnalyses *>(handle);
}

static ScalarEvolution &scalarsIn(void *handle) {
  return analysesIn(handle).evolution().scalars;
}

extern "C" void mlirHsacoDisposeLoops(void *handle) {
  delete &analysesIn(handle);
}

extern "C" Loop *mlirHsacoLoopAround(void *handle, LLVMBasicBlockRef block) {
  return analysesIn(handle).loops.getLoopFor(unwrap(block));
}

extern "C" LoopFacts mlirHsacoDescribeLoop(Loop *loop) {
  return {loop->getParentLoop(), wrap(loop->getHeader()),
          loop->getBlocks().data(), loop->getNumBlocks(), loop->isInnermost()};
}

/// Each is null unless there is just one.
extern "C" LoopEdges mlirHsacoLoopEdges(Loop *loop) {
  return {
      wrap(loop->getLoopPreheader()), wrap(loop->getLoopLatch()),
      wrap(loop->hasDedicatedExits() ? loop->getUniqueExitBlock() : nullptr)};
}

extern "C" bool mlirHsacoLoopContains(Loop *loop, LLVMBasicBlockRef block) {
  return loop->contains(unwrap(block));
}

extern "C" bool mlirHsacoIsUnrollingDecided(Loop *loop) {
  return hasUnrollTransformation(loop) != TM_Unspecified;
}

extern "C" void mlirHsacoSetLoopHint(Loop *loop, const char *name,
                                     unsigned value) {
  addStringMetadataToLoop(loop, name, value);
}

/// The most times that it goes round again. Null if that is not known.
extern "C" const SCEV *mlirHsacoBackEdgeCount(void *handle, Loop *loop) {
  const SCEV *count = scalarsIn(handle).getSymbolicMaxBackedgeTakenCount(loop);
  return isa<SCEVCouldNotCompute>(count) ? nullptr : count;
}

/// Whether it always goes round that many times, and never leaves earlier.
extern "C" bool mlirHsacoHasExactCount(void *handle, Loop *loop) {
  return scalarsIn(handle).hasLoopInvariantBackedgeTakenCount(loop);
}

extern "C" const SCEV *mlirHsacoExpressionOf(void *handle, LLVMValueRef value) {
  return scalarsIn(handle).getSCEV(unwrap(value));
}

extern "C" ExpressionFacts mlirHsacoDescribeExpression(void *handle,
                                                       const SCEV *expression) {
  auto *recurrence = dyn_cast<SCEVAddRecExpr>(expression);
  return {kindOf(expression),
          unsigned(scalarsIn(handle).getTypeSizeInBits(expression->getType())),
          expression->operands().size(),
          recurrence ? const_cast<Loop *>(recurrence->getLoop()) : nullptr};
}

extern "C" const SCEV *mlirHsacoExpressionOperand(const SCEV *expression,
                                                  size_t index) {
  return expression->operands()[index];
}

extern "C" const SCEV *mlirHsacoPointerBase(void *handle, const SCEV *pointer) {
  return scalarsIn(handle).getPointerBase(pointer);
}

extern "C" bool mlirHsacoConstantDistance(void *handle, const SCEV *to,
                                          const SCEV *from, int32_t *distance) {
  if (to->getType() != from->getType())
    return false;
  auto difference = scalarsIn(handle).computeConstantDifference(to, from);
  if (!difference || !difference->isSignedIntN(32))
    return false;
  *distance = difference->getSExtValue();
  return true;
}

/// The expression has 64 bits at most.
extern "C" void mlirHsacoSignedRange(void *handle, const SCEV *expression,
                                     int64_t *least, int64_t *most) {
  ConstantRange range = scalarsIn(handle).getSignedRange(expression);
  *least = range.getSignedMin().getSExtValue();
  *most = range.getSignedMax().getSExtValue();
}

extern "C" bool mlirHsacoIsInvariant(void *handle, const SCEV *expression,
                                     Loop *loop) {
  return scalarsIn(handle).isLoopInvariant(expression, loop);
}

/// Computes it just before `place`. Null if that cannot be done, or might trap.
extern "C" LLVMValueRef mlirHsacoExpand(void *handle, const SCEV *expression,
                                        LLVMValueRef place) {
  SCEVExpander expander(scalarsIn(handle), "");
  auto *instruction = unwrap<Instruction>(place);
  if (!expander.isSafeToExpandAt(expression, instruction))
    return nullptr;
  return wrap(
      expander.expandCodeFor(expression, nullptr, instruction->getIterator()));
}

/// For a load or a store each, on any iterations.
extern "C" bool mlirHsacoMayAlias(void *handle, LLVMValueRef one,
                                  LLVMValueRef other) {
  auto anywhereFrom = [](LLVMValueRef access) {
    MemoryLocation location = MemoryLocation::get(unwrap<Instruction>(access));
    return MemoryLocation::getBeforeOrAfter(getUnderlyingObject(location.Ptr),
                                            location.AATags);
  };
  return !analysesIn(handle).evolution().aliases.isNoAlias(anywhereFrom(one),
                                                           anywhereFrom(other));
}

/// Has the loop run if `condition` holds, and else a copy that is not to be
/// unrolled. The loop has a preheader and one dedicated exit, and is in LCSSA.
extern "C" void mlirHsacoVersionLoop(void *handle, Loop *loop,
                                     LLVMValueRef condition) {
  LoopAnalyses &analyses = analysesIn(handle);
  analyses.made.reset();
  BasicBlock *test = loop->getLoopPreheader();
  BasicBlock *exit = loop->getUniqueExitBlock();
  BasicBlock *preheader =
      SplitBlock(test, test->getTerminator(), &analyses.tree, &analyses.loops);

  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  Loop *copy = cloneLoopWithPreheader(exit, test, loop, copies, "",
                                      &analyses.loops, &analyses.tree, blocks);
  remapInstructionsInBlocks(blocks, copies);
  for (Loop *part : copy->getLoopsInPreorder())
    part->setLoopAlreadyUnrolled();
  for (PHINode &phi : exit->phis())
    for (unsigned index = 0, count = phi.getNumIncomingValues(); index < count;
         ++index) {
      Value *value = phi.getIncomingValue(index);
      Value *copied = copies.lookup(value);
      phi.addIncoming(copied ? copied : value,
                      cast<BasicBlock>(copies[phi.getIncomingBlock(index)]));
    }

  Instruction *jump = test->getTerminator();
  IRBuilder<>(jump).CreateCondBr(unwrap(condition), preheader,
                                 cast<BasicBlock>(copies[preheader]));
  jump->eraseFromParent();
  analyses.tree.changeImmediateDominator(exit, test);
  formDedicatedExitBlocks(loop, &analyses.tree, &analyses.loops, nullptr,
                          /*PreserveLCSSA=*/true);
}

/// Returns the end of a new block that runs just before `place`, if `condition`
/// holds.
extern "C" LLVMValueRef mlirHsacoInsertIf(LLVMValueRef condition,
                                          LLVMValueRef place) {
  return wrap(SplitBlockAndInsertIfThen(
      unwrap(condition), unwrap<Instruction>(place)->getIterator(),
      /*Unreachable=*/false));
}

/// Whether it goes on to the next instruction, with no effect on memory, and
/// whatever the other work-items do.
extern "C" bool mlirHsacoIsPure(LLVMValueRef value) {
  auto *instruction = unwrap<Instruction>(value);
  auto *call = dyn_cast<CallBase>(instruction);
  return !instruction->mayReadOrWriteMemory() &&
         !instruction->mayHaveSideEffects() &&
         !(call && (call->isConvergent() || call->cannotDuplicate()));
}

extern "C" LLVMValueRef mlirHsacoCopyFunction(LLVMValueRef function) {
  ValueToValueMapTy copies;
  return wrap(CloneFunction(unwrap<Function>(function), copies));
}

/// The copy takes the function's name, uses and place in the module.
extern "C" void mlirHsacoReplaceFunction(LLVMValueRef function,
                                         LLVMValueRef replacement) {
  Function *old = unwrap<Function>(function),
           *copy = unwrap<Function>(replacement);
  auto &functions = old->getParent()->getFunctionList();
  functions.splice(old->getIterator(), functions, copy->getIterator());
  copy->setComdat(old->getComdat());
  copy->takeName(old);
  old->replaceAllUsesWith(copy);
  old->eraseFromParent();
}
