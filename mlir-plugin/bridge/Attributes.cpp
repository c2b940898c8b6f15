// The contents of attributes, through MLIR's typed accessors. Each function
// gives nothing for an attribute of another kind.

#include "Bridge.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

/// The bytes of a string, or the name that a symbol reference starts with.
extern "C" Text mlirHsacoAttributeString(OpaqueAttribute handle) {
  Attribute attribute = Attribute::getFromOpaquePointer(handle);
  if (auto symbol = dyn_cast<SymbolRefAttr>(attribute))
    attribute = symbol.getRootReference();
  auto string = dyn_cast<StringAttr>(attribute);
  return string ? string.getValue() : "";
}

extern "C" void mlirHsacoListElements(OpaqueAttribute handle,
                                      Sink<OpaqueAttribute> sink) {
  Attribute attribute = Attribute::getFromOpaquePointer(handle);
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    for (Attribute element : array)
      sink(element.getAsOpaquePointer());
  if (auto features = dyn_cast<LLVM::TargetFeaturesAttr>(attribute))
    for (Attribute element : features.getFeatures())
      sink(element.getAsOpaquePointer());
}

/// An affine map gives each result's dimension, or -1.
extern "C" void mlirHsacoListIntegers(OpaqueAttribute handle,
                                      Sink<int64_t> sink) {
  auto give = [&](const APInt &number) {
    if (auto narrow = number.trySExtValue())
      sink(*narrow);
  };
  llvm::TypeSwitch<Attribute>(Attribute::getFromOpaquePointer(handle))
      .Case([&](IntegerAttr integer) { give(integer.getValue()); })
      .Case<DenseI32ArrayAttr, DenseI64ArrayAttr>(
          [&](auto array) { llvm::for_each(array.asArrayRef(), sink); })
      .Case([&](DenseIntElementsAttr elements) {
        if (elements.isSplat())
          give(elements.getSplatValue<APInt>());
      })
      .Case([&](AffineMapAttr map) {
        for (AffineExpr result : map.getValue().getResults()) {
          auto dimension = dyn_cast<AffineDimExpr>(result);
          sink(dimension ? int64_t(dimension.getPosition()) : -1);
        }
      });
}

/// The last two are integers, which their widths tell apart.
extern "C" Text mlirHsacoEnumerationCase(OpaqueAttribute handle) {
  return llvm::TypeSwitch<Attribute, StringRef>(
             Attribute::getFromOpaquePointer(handle))
      .Case<amdgpu::AddressSpaceAttr, gpu::AddressSpaceAttr,
            gpu::AllReduceOperationAttr, gpu::DimensionAttr,
            gpu::ShuffleModeAttr, vector::CombiningKindAttr,
            vector::PrintPunctuationAttr, arith::AtomicRMWKindAttr,
            arith::RoundingModeAttr>(
          [](auto attribute) { return stringifyEnum(attribute.getValue()); })
      .Default([](Attribute) { return StringRef(); });
}

extern "C" bool mlirHsacoRulesOutNan(OpaqueAttribute handle) {
  auto flags = dyn_cast<arith::FastMathFlagsAttr>(
      Attribute::getFromOpaquePointer(handle));
  return flags &&
         bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::nnan);
}

extern "C" OpaqueMlirType mlirHsacoTypeInAttribute(OpaqueAttribute handle) {
  auto type = dyn_cast<TypeAttr>(Attribute::getFromOpaquePointer(handle));
  return type ? type.getValue().getAsOpaquePointer() : nullptr;
}
