// The kernels of a module, and the values that they take.

#include "Bridge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
SourceValue describe(Value value) {
  auto result = dyn_cast<OpResult>(value);
  Operation *owner =
      result ? result.getOwner() : value.getParentRegion()->getParentOp();
  return {value.getLoc().getAsOpaquePointer(),
          value.getType().getAsOpaquePointer(), static_cast<bool>(result),
          result ? result.getResultNumber()
                 : cast<BlockArgument>(value).getArgNumber(),
          owner->getName().getStringRef()};
}
} // namespace

bool mlir_hsaco::mlir_bridge::isKernel(Operation *op) {
  if (auto function = dyn_cast<gpu::GPUFuncOp>(op))
    return function.isKernel();
  return op->getNumRegions() && op->hasAttrOfType<StringAttr>("sym_name") &&
         (op->hasAttr("gpu.kernel") || op->hasAttr("rocdl.kernel"));
}

extern "C" void mlirHsacoListKernels(Operation *module, Sink<Kernel> sink) {
  for (Operation &op : module->getRegion(0).getOps())
    if (isKernel(&op))
      sink({&op, SymbolTable::getSymbolName(&op).getValue(),
            isa<LLVM::LLVMFuncOp>(op)});
}

/// Gives the arguments of a kernel, or the values that a launch passes for
/// them.
extern "C" void mlirHsacoListKernelArguments(Operation *op,
                                             Sink<SourceValue> sink) {
  ValueRange values;
  if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op))
    values = launch.getKernelOperands();
  else if (auto function = dyn_cast<gpu::GPUFuncOp>(op))
    // Its buffers are arguments of the block too.
    values = function.getArguments().take_front(
        function.getFunctionType().getNumInputs());
  else
    values = op->getRegion(0).getArguments();
  for (Value value : values)
    sink(describe(value));
}
