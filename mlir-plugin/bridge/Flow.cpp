// Where control and values go, by MLIR's interfaces. A block is named by its
// terminator.

#include "Bridge.h"

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

extern "C" Operation *mlirHsacoTerminatorBeside(Operation *op) {
  return op->getBlock() ? &op->getBlock()->back() : op;
}

extern "C" void mlirHsacoListSuccessors(Operation *op, Sink<Operation *> sink) {
  for (Block *block : op->getSuccessors())
    sink(&block->back());
}

extern "C" void mlirHsacoListPredecessors(Operation *op,
                                          Sink<Operation *> sink) {
  if (op->getBlock())
    for (Block *block : op->getBlock()->getPredecessors())
      sink(&block->back());
}

/// Null for a result.
extern "C" Operation *mlirHsacoBlockOfArgument(OpaqueValue value,
                                               size_t *index) {
  auto argument = dyn_cast<BlockArgument>(Value::getFromOpaquePointer(value));
  if (!argument || argument.getOwner()->empty())
    return nullptr;
  *index = argument.getArgNumber();
  return &argument.getOwner()->back();
}

/// Gives what the branches to a block pass for one of its arguments. Returns
/// whether each of them says so.
extern "C" bool mlirHsacoListIncoming(OpaqueValue value,
                                      Sink<OpaqueValue> sink) {
  auto argument = dyn_cast<BlockArgument>(Value::getFromOpaquePointer(value));
  if (!argument)
    return false;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return false;
    Value passed = branch.getSuccessorOperands(
        edge.getOperandNumber())[argument.getArgNumber()];
    if (!passed)
      return false;
    sink(passed.getAsOpaquePointer());
  }
  return true;
}

extern "C" bool mlirHsacoHasNoEffects(Operation *op) {
  return isMemoryEffectFree(op);
}

/// Whether `op` states its effects, and none is to write through `value`.
extern "C" bool mlirHsacoOnlyReads(Operation *op, OpaqueValue value) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  return llvm::all_of(effects, [&](const MemoryEffects::EffectInstance &it) {
    return isa<MemoryEffects::Read>(it.getEffect()) ||
           (it.getValue() &&
            it.getValue() != Value::getFromOpaquePointer(value));
  });
}
