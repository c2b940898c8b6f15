// Reading and making target attributes.

#include "Bridge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// Null for another vendor's target.
ROCDL::ROCDLTargetAttr asRocdl(OpaqueAttribute target) {
  return dyn_cast<ROCDL::ROCDLTargetAttr>(
      Attribute::getFromOpaquePointer(target));
}
} // namespace

extern "C" void mlirHsacoListTargets(Operation *module,
                                     Sink<OpaqueAttribute> sink) {
  if (ArrayAttr targets = cast<gpu::GPUModuleOp>(module).getTargetsAttr())
    for (Attribute target : targets)
      sink(target.getAsOpaquePointer());
}

// These three give nothing for another vendor's target.

extern "C" void mlirHsacoReadRocdlTarget(OpaqueAttribute target,
                                         Sink<RocdlTarget> sink) {
  if (auto rocdl = asRocdl(target))
    sink({rocdl.getO(), rocdl.getTriple(), rocdl.getChip(), rocdl.getFeatures(),
          rocdl.getAbi()});
}

extern "C" void mlirHsacoListRocdlFlags(OpaqueAttribute target,
                                        Sink<Text> sink) {
  auto rocdl = asRocdl(target);
  if (rocdl && rocdl.getFlags())
    for (NamedAttribute flag : rocdl.getFlags())
      sink(flag.getName().getValue());
}

extern "C" void mlirHsacoListRocdlLink(OpaqueAttribute target,
                                       Sink<LinkEntry> sink) {
  auto rocdl = asRocdl(target);
  if (!rocdl || !rocdl.getLink())
    return;
  for (Attribute entry : rocdl.getLink()) {
    auto path = dyn_cast<StringAttr>(entry);
    sink({bool(path), path ? path.getValue() : StringRef()});
  }
}

extern "C" OpaqueAttribute
mlirHsacoCreateRocdlTarget(MLIRContext *context, const RocdlTarget *target) {
  return ROCDL::ROCDLTargetAttr::get(context, target->optLevel,
                                     target->triple.ref(), target->chip.ref(),
                                     target->features.ref(), target->abi.ref())
      .getAsOpaquePointer();
}
