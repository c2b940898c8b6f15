// The gpu.launch_func operations of the host's code.

#include "Bridge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// Finds the constants that MLIR's folders would, without changing the IR.
class Folder {
public:
  int64_t size(Value value) {
    auto constant = dyn_cast_or_null<IntegerAttr>(fold(value, 0));
    return constant ? constant.getValue().trySExtValue().value_or(unknown)
                    : unknown;
  }

  Sizes sizes(gpu::KernelDim3 values) {
    return {size(values.x), size(values.y), size(values.z)};
  }

private:
  static constexpr int64_t unknown = ShapedType::kDynamic;
  static constexpr int maxDepth = 1000;

  Attribute fold(Value value, int depth) {
    Operation *op = value ? value.getDefiningOp() : nullptr;
    if (!op || depth > maxDepth || !value.getType().isIntOrIndex() ||
        op->getNumRegions() || !isMemoryEffectFree(op))
      return {};
    if (auto [found, isNew] = known.try_emplace(value); !isNew)
      return found->second;
    SmallVector<Attribute> operands;
    for (Value operand : op->getOperands())
      operands.push_back(fold(operand, depth + 1));
    // A folder may change its operation.
    OwningOpRef<Operation *> copy = op->clone();
    SmallVector<OpFoldResult> results;
    if (failed(copy->fold(operands, results)) || results.empty())
      return {};
    OpFoldResult result = results[cast<OpResult>(value).getResultNumber()];
    auto constant = dyn_cast<Attribute>(result);
    if (auto same = dyn_cast<Value>(result);
        same && same.getDefiningOp() != *copy)
      constant = fold(same, depth + 1);
    return known[value] = constant;
  }

  DenseMap<Value, Attribute> known;
};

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

/// That which `module` states, or else that of `triple`.
llvm::DataLayout layoutOf(Operation *module, const std::string &triple) {
  auto stated = module->getAttrOfType<StringAttr>("llvm.data_layout");
  if (stated && !stated.empty())
    if (auto layout = llvm::expectedToOptional(llvm::DataLayout::parse(stated)))
      return *layout;
  return llvm::DataLayout(llvm::Triple(triple).computeDataLayout());
}

bool haveSameOffsets(llvm::Type *type, const llvm::DataLayout &one,
                     const llvm::DataLayout &other) {
  if (auto *fields = dyn_cast<llvm::StructType>(type))
    if (one.getStructLayout(fields)->getMemberOffsets() !=
        other.getStructLayout(fields)->getMemberOffsets())
      return false;
  if (type->isArrayTy() && type->getArrayNumElements() > 1 &&
      one.getTypeAllocSize(type) != other.getTypeAllocSize(type))
    return false;
  return llvm::all_of(type->subtypes(), [&](llvm::Type *part) {
    return haveSameOffsets(part, one, other);
  });
}

/// The first operand whose fields the host and the kernel put in other places.
OpaqueMlirType findMisplaced(gpu::LaunchFuncOp launch, Operation *module) {
  for (Type type : launch.getKernelOperands().getTypes()) {
    if (!isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type) ||
        !LLVM::isCompatibleType(type))
      continue;
    llvm::LLVMContext context;
    llvm::Type *translated =
        LLVM::TypeToLLVMIRTranslator(context).translateType(type);
    if (translated->isSized() &&
        !haveSameOffsets(
            translated,
            layoutOf(module->getParentOp(), llvm::sys::getProcessTriple()),
            layoutOf(module, "amdgcn-amd-amdhsa")))
      return type.getAsOpaquePointer();
  }
  return nullptr;
}
} // namespace

/// Gives each launch of a kernel of a `gpu.module`.
extern "C" void mlirHsacoListLaunches(Operation *root, Sink<Launch> sink) {
  SymbolTableCollection symbols;
  Folder folder;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<gpu::GPUModuleOp>(op))
      return WalkResult::skip();
    auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
    if (gpu::GPUModuleOp module =
            launch ? findModule(launch, symbols) : nullptr) {
      StringAttr name = launch.getKernelName();
      Operation *kernel = symbols.lookupSymbolIn(module, name);
      std::optional<size_t> missing = findMissingByValue(launch, kernel);
      sink({op, module, kernel, name.getValue(),
            folder.sizes(launch.getGridSizeOperandValues()),
            folder.sizes(launch.getBlockSizeOperandValues()),
            folder.size(launch.getDynamicSharedMemorySize()),
            missing.has_value(), missing.value_or(0),
            findMisplaced(launch, module)});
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
