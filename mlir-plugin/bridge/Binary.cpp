// Building gpu.binary operations.

#include "Bridge.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVM/ROCDL/Utils.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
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

/// Gives each `llvm.func` that has a body, with all that a kernel table says of
/// it besides its name.
extern "C" void mlirHsacoListSignatures(Operation *module,
                                        Sink<NamedSignature> sink) {
  for (auto function : module->getRegion(0).getOps<LLVM::LLVMFuncOp>()) {
    if (function.isExternal())
      continue;
    SmallVector<Attribute, 2> parts = {function.getFunctionTypeAttr()};
    if (ArrayAttr arguments = function.getAllArgAttrs())
      parts.push_back(arguments);
    sink({function.getName(),
          ArrayAttr::get(module->getContext(), parts).getAsOpaquePointer()});
  }
}

/// Returns null unless it is the text of a signature.
extern "C" OpaqueAttribute mlirHsacoParseSignature(MLIRContext *context,
                                                   Text text) {
  auto parts = dyn_cast_or_null<ArrayAttr>(parseAttribute(text.ref(), context));
  bool isSignature = parts && !parts.empty() && isa<TypeAttr>(parts[0]);
  return isSignature ? parts.getAsOpaquePointer() : nullptr;
}

/// What `ROCDL::getKernelMetadata` gives, for every function in the metadata
/// and not only those marked `rocdl.kernel`.
extern "C" OpaqueAttribute
mlirHsacoCreateKernelTable(MLIRContext *context, Text elf,
                           const NamedSignature *functions, size_t count) {
  Builder builder(context);
  auto metadata =
      ROCDL::getAMDHSAKernelsELFMetadata(builder, {elf.data, elf.size});
  SmallVector<gpu::KernelMetadataAttr> kernels;
  for (auto [text, signature] : ArrayRef(functions, count)) {
    StringAttr name = builder.getStringAttr(text.ref());
    if (!metadata || !metadata->contains(name))
      continue;
    auto parts = cast<ArrayAttr>(Attribute::getFromOpaquePointer(signature));
    kernels.push_back(gpu::KernelMetadataAttr::get(
        name, cast<TypeAttr>(parts[0]).getValue(),
        dyn_cast<ArrayAttr>(parts.getValue().back()),
        builder.getDictionaryAttr(metadata->at(name))));
  }
  return gpu::KernelTableAttr::get(context, kernels).getAsOpaquePointer();
}

extern "C" OpaqueAttribute mlirHsacoCreateObject(OpaqueAttribute target,
                                                 Text bytes, bool isBundle,
                                                 OpaqueAttribute table) {
  auto kernels =
      cast<gpu::KernelTableAttr>(Attribute::getFromOpaquePointer(table));
  MLIRContext *context = kernels.getContext();
  auto format = isBundle ? gpu::CompilationTarget::Fatbin
                         : gpu::CompilationTarget::Binary;
  return gpu::ObjectAttr::get(context, Attribute::getFromOpaquePointer(target),
                              format, StringAttr::get(context, bytes.ref()), {},
                              kernels)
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
