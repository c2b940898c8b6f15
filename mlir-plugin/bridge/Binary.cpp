// Building gpu.binary operations.

#include "Bridge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVM/ROCDL/Utils.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// What `ROCDL::getKernelMetadata` gives, for every function in the metadata
/// and not only those marked `rocdl.kernel`.
gpu::KernelTableAttr kernelTable(Operation *module, StringRef elf) {
  Builder builder(module->getContext());
  auto metadata =
      ROCDL::getAMDHSAKernelsELFMetadata(builder, {elf.data(), elf.size()});
  SmallVector<gpu::KernelMetadataAttr> kernels;
  for (auto function : module->getRegion(0).getOps<LLVM::LLVMFuncOp>())
    if (metadata && metadata->contains(function.getNameAttr()))
      kernels.push_back(gpu::KernelMetadataAttr::get(
          function,
          builder.getDictionaryAttr(metadata->at(function.getNameAttr()))));
  return gpu::KernelTableAttr::get(module->getContext(), kernels);
}

/// The module's handler, still picking the target that it picked if that has an
/// object, and otherwise the first object.
Attribute handlerFor(gpu::GPUModuleOp module, ArrayRef<Attribute> objects) {
  auto select = dyn_cast_or_null<gpu::SelectObjectAttr>(
      module.getOffloadingHandlerAttr());
  if (!select || !select.getTarget())
    return module.getOffloadingHandlerAttr();
  Attribute wanted = select.getTarget();
  auto index = dyn_cast<IntegerAttr>(wanted);
  if (index) {
    size_t position = index.getValue().getLimitedValue();
    ArrayAttr targets = module.getTargetsAttr();
    if (!targets || position >= targets.size())
      return position < objects.size() ? select : Attribute();
    wanted = targets[position];
  }
  for (auto [position, object] : llvm::enumerate(objects))
    if (cast<gpu::ObjectAttr>(object).getTarget() == wanted)
      return index ? gpu::SelectObjectAttr::get(
                         module.getContext(),
                         IntegerAttr::get(index.getType(), position))
                   : select;
  return {};
}
} // namespace

/// `bundle` holds `elf` and takes its place, unless it is empty.
extern "C" OpaqueAttribute mlirHsacoCreateObject(Operation *module,
                                                 OpaqueAttribute target,
                                                 Text elf, Text bundle) {
  MLIRContext *context = module->getContext();
  Text bytes = bundle.size ? bundle : elf;
  auto format = bundle.size ? gpu::CompilationTarget::Fatbin
                            : gpu::CompilationTarget::Binary;
  return gpu::ObjectAttr::get(context, Attribute::getFromOpaquePointer(target),
                              format, StringAttr::get(context, bytes.ref()), {},
                              kernelTable(module, elf.ref()))
      .getAsOpaquePointer();
}

/// Has another vendor's target compile the module, as `gpu-module-to-binary`
/// would. Returns null if it fails.
extern "C" OpaqueAttribute
mlirHsacoCreateForeignObject(Operation *module, OpaqueAttribute attribute) {
  auto target = dyn_cast<gpu::TargetAttrInterface>(
      Attribute::getFromOpaquePointer(attribute));
  if (!target)
    return nullptr;
  // Translation may change what it translates.
  OwningOpRef<Operation *> copy = module->clone();
  gpu::TargetOptions options;
  auto bytes = target.serializeToObject(*copy, options);
  return bytes
             ? target.createObject(*copy, *bytes, options).getAsOpaquePointer()
             : nullptr;
}

/// Takes the module out of its block, and leaves erasing it to the caller.
extern "C" Operation *mlirHsacoReplaceWithBinary(Operation *op,
                                                 const OpaqueAttribute *objects,
                                                 size_t count) {
  auto module = cast<gpu::GPUModuleOp>(op);
  OpBuilder builder(op);
  auto attributes = llvm::map_to_vector(ArrayRef(objects, count),
                                        Attribute::getFromOpaquePointer);
  auto binary =
      gpu::BinaryOp::create(builder, op->getLoc(), module.getName(),
                            handlerFor(module, attributes), attributes);
  op->remove();
  return binary;
}
