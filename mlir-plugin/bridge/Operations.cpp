// Questions about operations.

#include "Bridge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Threading.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

extern "C" MLIRContext *mlirHsacoContextOf(Operation *op) {
  return op->getContext();
}

/// Each copy of MLIR has type ids of its own. This only follows pointers, so
/// it is safe on another copy's operation.
extern "C" bool mlirHsacoIsOfOurMlir(Operation *op) {
  return op->getLoc()->getDialect().getTypeID() ==
         TypeID::get<BuiltinDialect>();
}

/// An address in the copy of MLIR that we call.
extern "C" const void *mlirHsacoAddressInMlir() {
  return reinterpret_cast<const void *>(registerMLIRContextCLOptions);
}

extern "C" OpaqueLocation mlirHsacoLocationOf(Operation *op) {
  return op->getLoc().getAsOpaquePointer();
}

extern "C" bool mlirHsacoIsAncestor(Operation *op, Operation *other) {
  return op->isAncestor(other);
}

/// Gives the symbol names from `op` outwards, up to the top operation.
extern "C" void mlirHsacoListSymbolPath(Operation *op, Sink<Text> sink) {
  do {
    if (auto name = op->getAttrOfType<StringAttr>("sym_name"))
      sink(name.getValue());
    op = op->getParentOp();
  } while (op && op->getParentOp());
}

/// Gives each `gpu.module` at or under `root`.
extern "C" void mlirHsacoListGpuModules(Operation *root,
                                        Sink<Operation *> sink) {
  root->walk<WalkOrder::PreOrder>([&](gpu::GPUModuleOp module) {
    sink(module.getOperation());
    return WalkResult::skip();
  });
}

/// The first `gpu.module` in this one's block that has the same targets.
extern "C" Operation *mlirHsacoFirstModuleLike(Operation *op) {
  if (Block *block = op->getBlock())
    for (auto other : block->getOps<gpu::GPUModuleOp>())
      if (other.getTargetsAttr() == cast<gpu::GPUModuleOp>(op).getTargetsAttr())
        return other;
  return op;
}

/// Gives the first operation of each name under `root` that is in neither the
/// LLVM nor the ROCDL dialect.
extern "C" void mlirHsacoListOtherOperations(Operation *root,
                                             Sink<OtherOperation> sink) {
  DenseSet<OperationName> seen;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Dialect *dialect = op->getDialect();
    if (op == root ||
        isa_and_present<LLVM::LLVMDialect, ROCDL::ROCDLDialect>(dialect) ||
        !seen.insert(op->getName()).second)
      return;
    sink({op->getName().getStringRef(), op->getLoc().getAsOpaquePointer(),
          isa_and_present<LLVMTranslationDialectInterface>(dialect)});
  });
}

/// Gives each vector type in the values under `root`, at its first use.
extern "C" void mlirHsacoListVectorTypes(Operation *root, Sink<TypeUse> sink) {
  DenseSet<Type> seen;
  auto visit = [&](TypeRange types, Operation *op) {
    for (Type type : types)
      if (seen.insert(type).second)
        type.walk([&](VectorType vector) {
          sink(
              {vector.getAsOpaquePointer(), op->getLoc().getAsOpaquePointer()});
        });
  };
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    visit(op->getResultTypes(), op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visit(block.getArgumentTypes(), op);
  });
}

/// Whether an operation under `root`, or the type of a value, is of a dialect.
extern "C" bool mlirHsacoUsesDialect(Operation *root, Text name) {
  bool isUsed = false;
  AttrTypeWalker types;
  types.addWalk([&](Type type) {
    isUsed |= type.getDialect().getNamespace() == name.ref();
  });
  auto visit = [&](Type type) { types.walk(type); };
  root->walk([&](Operation *op) {
    isUsed |= op->getName().getDialectNamespace() == name.ref();
    llvm::for_each(op->getResultTypes(), visit);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArgumentTypes(), visit);
  });
  return isUsed;
}

extern "C" size_t mlirHsacoThreadCount(MLIRContext *context) {
  return context->getNumThreads();
}

extern "C" void mlirHsacoParallelFor(MLIRContext *context, size_t count,
                                     void (*task)(const void *, size_t),
                                     const void *state) {
  parallelFor(context, 0, count, [&](size_t index) { task(state, index); });
}

extern "C" bool mlirHsacoHasTranslation(Operation *op) {
  return isa_and_present<LLVMTranslationDialectInterface>(op->getDialect());
}
