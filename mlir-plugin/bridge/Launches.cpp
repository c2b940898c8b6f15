// The gpu.launch_func operations of the host's code.

#include "Bridge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// The product of those block sizes that are constants.
uint64_t countWorkItems(gpu::LaunchFuncOp launch) {
  uint64_t items = 1;
  gpu::KernelDim3 block = launch.getBlockSizeOperandValues();
  for (Value size : {block.x, block.y, block.z})
    if (std::optional<int64_t> constant = getConstantIntValue(size))
      items = llvm::SaturatingMultiply<uint64_t>(items, *constant);
  return items;
}

/// Null if the kernel is not in a `gpu.module`, but in a `gpu.binary`, say.
gpu::GPUModuleOp findModule(gpu::LaunchFuncOp launch,
                            SymbolTableCollection &symbols) {
  for (Operation *scope = launch->getParentOp(); scope;
       scope = scope->getParentOp())
    if (SymbolTable::getNearestSymbolTable(scope) == scope)
      if (Operation *found =
              symbols.lookupSymbolIn(scope, launch.getKernelModuleName()))
        return dyn_cast<gpu::GPUModuleOp>(found);
  return {};
}

/// The first `byval` or `byref` argument for which there is no operand of its
/// type. A launch copies each operand's own bytes to the kernel.
std::optional<size_t> findMissingByValue(gpu::LaunchFuncOp launch,
                                         Operation *kernel) {
  auto arguments =
      kernel ? kernel->getAttrOfType<ArrayAttr>("arg_attrs") : nullptr;
  if (!arguments)
    return std::nullopt;
  SmallVector<Type> types(launch.getKernelOperands().getTypes());
  ArrayRef<Type> operands = types;
  for (auto [index, entry] : llvm::enumerate(arguments)) {
    auto attributes = cast<DictionaryAttr>(entry);
    auto type = attributes.getAs<TypeAttr>("llvm.byval");
    if (!type)
      type = attributes.getAs<TypeAttr>("llvm.byref");
    // Positions differ while only one side has its memrefs taken apart.
    ArrayRef<Type> candidates = operands.size() == arguments.size()
                                    ? operands.slice(index, 1)
                                    : operands;
    if (type && !llvm::is_contained(candidates, type.getValue()))
      return index;
  }
  return std::nullopt;
}
} // namespace

/// Gives each launch of a kernel of a `gpu.module`.
extern "C" void mlirHsacoListLaunches(Operation *root, Sink<Launch> sink) {
  SymbolTableCollection symbols;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<gpu::GPUModuleOp>(op))
      return WalkResult::skip();
    auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
    if (gpu::GPUModuleOp module =
            launch ? findModule(launch, symbols) : nullptr) {
      StringAttr name = launch.getKernelName();
      std::optional<size_t> missing =
          findMissingByValue(launch, symbols.lookupSymbolIn(module, name));
      sink({op, module, name.getValue(), countWorkItems(launch),
            missing.has_value(), missing.value_or(0)});
    }
    return WalkResult::advance();
  });
}

extern "C" void mlirHsacoAddDynamicLds(Operation *op, uint32_t bytes) {
  auto launch = cast<gpu::LaunchFuncOp>(op);
  OpBuilder builder(op);
  // LLVM's operations are legal both before and after the host's lowering.
  Value total = LLVM::ConstantOp::create(builder, op->getLoc(),
                                         builder.getI32IntegerAttr(bytes));
  if (Value own = launch.getDynamicSharedMemorySize())
    total = LLVM::AddOp::create(builder, op->getLoc(), own, total);
  launch.getDynamicSharedMemorySizeMutable().assign(total);
}
