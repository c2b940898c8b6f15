// What the C API lacks for atomic operations.

#include "Bridge.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace mlir_hsaco;

extern "C" void mlirHsacoAtomicScope(LLVMValueRef value, Sink sink) {
  auto *instruction = unwrap<Instruction>(value);
  if (auto scope = getAtomicSyncScopeID(instruction))
    sink(instruction->getContext().getSyncScopeName(*scope).value_or(""));
}

extern "C" void mlirHsacoAtomicOperation(LLVMValueRef update, Sink sink) {
  sink(AtomicRMWInst::getOperationName(
      unwrap<AtomicRMWInst>(update)->getOperation()));
}

/// The values of the `!mmra` tags that have this prefix.
extern "C" void mlirHsacoMemoryModelTags(LLVMValueRef instruction, Str prefix,
                                         Sink sink) {
  for (auto [key, value] : MMRAMetadata(*unwrap<Instruction>(instruction)))
    if (key == prefix.ref())
      sink(value);
}

/// Puts a compare-and-swap loop that does the same before an `atomicrmw` on an
/// integer, and returns the loop's result.
extern "C" LLVMValueRef mlirHsacoCompareAndSwapLoop(LLVMValueRef value) {
  auto *update = unwrap<AtomicRMWInst>(value);
  Value *address = update->getPointerOperand();
  BasicBlock *before = update->getParent();
  BasicBlock *loop = before->splitBasicBlock(update);
  BasicBlock *after = loop->splitBasicBlock(update);

  IRBuilder<> builder(before->getTerminator());
  LoadInst *first =
      builder.CreateAlignedLoad(update->getType(), address, update->getAlign());
  first->setAtomic(AtomicOrdering::Monotonic, update->getSyncScopeID());

  Instruction *jump = loop->getTerminator();
  builder.SetInsertPoint(jump);
  PHINode *expected = builder.CreatePHI(update->getType(), 2);
  AtomicCmpXchgInst *swap = builder.CreateAtomicCmpXchg(
      address, expected,
      buildAtomicRMWValue(update->getOperation(), builder, expected,
                          update->getValOperand()),
      update->getAlign(), update->getOrdering(),
      AtomicCmpXchgInst::getStrongestFailureOrdering(update->getOrdering()),
      update->getSyncScopeID());
  swap->setVolatile(update->isVolatile());
  swap->copyMetadata(*update);
  Value *seen = builder.CreateExtractValue(swap, 0);
  expected->addIncoming(first, before);
  expected->addIncoming(seen, loop);
  builder.CreateCondBr(builder.CreateExtractValue(swap, 1), after, loop);
  jump->eraseFromParent();
  return wrap(seen);
}
