// What an analysis of a whole program needs of MLIR's interfaces.

#include "Bridge.h"

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

/// Gives each user of one of the table's symbols, and then that symbol. Returns
/// whether those are all.
extern "C" bool mlirHsacoListSymbolUses(Operation *table,
                                        Sink<Operation *> sink) {
  auto uses = SymbolTable::getSymbolUses(&table->getRegion(0));
  if (!uses)
    return false;
  SymbolTableCollection tables;
  for (const SymbolTable::SymbolUse &use : *uses)
    if (Operation *symbol = tables.lookupSymbolIn(table, use.getSymbolRef())) {
      sink(use.getUser());
      sink(symbol);
    }
  return true;
}

/// Gives the first operation of each block in its regions.
extern "C" void mlirHsacoListBlockStarts(Operation *op,
                                         Sink<Operation *> sink) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (!block.empty())
        sink(&block.front());
}

extern "C" Operation *mlirHsacoBlockStartBeside(Operation *op) {
  return op->getBlock() ? &op->getBlock()->front() : op;
}

extern "C" void mlirHsacoListBlockArguments(Operation *op,
                                            Sink<OpaqueValue> sink) {
  if (op->getBlock())
    for (Value argument : op->getBlock()->getArguments())
      sink(argument.getAsOpaquePointer());
}

/// Without a `gpu.func`'s attributions.
extern "C" size_t mlirHsacoCountParameters(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function ? function.getNumArguments() : 0;
}

extern "C" bool mlirHsacoHasUsers(OpaqueValue value) {
  return !Value::getFromOpaquePointer(value).use_empty();
}

/// Gives the values whose memory it reads, or else those that it writes or
/// frees. Returns whether it has no other effect, but to allocate.
extern "C" bool mlirHsacoListAccesses(Operation *op, bool areWrites,
                                      Sink<OpaqueValue> sink) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      continue;
    if (!effect.getValue())
      return false;
    if (isa<MemoryEffects::Read>(effect.getEffect()) != areWrites)
      sink(effect.getValue().getAsOpaquePointer());
  }
  return true;
}

/// The integer or the float that a result is, given an attribute or null for
/// each operand. The IR stays as it is.
extern "C" OpaqueAttribute mlirHsacoFoldResult(OpaqueValue value,
                                               const OpaqueAttribute *given) {
  auto result = cast<OpResult>(Value::getFromOpaquePointer(value));
  Operation *op = result.getOwner();
  if (op->getNumRegions() || !isMemoryEffectFree(op))
    return nullptr;
  SmallVector<Attribute> operands;
  for (OpaqueAttribute operand : ArrayRef(given, op->getNumOperands()))
    operands.push_back(Attribute::getFromOpaquePointer(operand));
  // A folder may change its operation.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> results;
  if (failed(copy->fold(operands, results)) || results.empty())
    return nullptr;
  OpFoldResult folded = results[result.getResultNumber()];
  auto constant = dyn_cast<Attribute>(folded);
  for (auto [operand, known] : llvm::zip(op->getOperands(), operands))
    if (folded == OpFoldResult(operand))
      constant = known;
  if (!isa_and_present<IntegerAttr, FloatAttr>(constant) ||
      cast<TypedAttr>(constant).getType() != result.getType())
    return nullptr;
  return constant.getAsOpaquePointer();
}

/// In the context of `type`.
extern "C" OpaqueAttribute mlirHsacoIndexAttribute(OpaqueMlirType type,
                                                   int64_t value) {
  auto index = IndexType::get(Type::getFromOpaquePointer(type).getContext());
  return IntegerAttr::get(index, value).getAsOpaquePointer();
}

extern "C" bool mlirHsacoFloatInAttribute(OpaqueAttribute attribute,
                                          double *value) {
  auto number = dyn_cast<FloatAttr>(Attribute::getFromOpaquePointer(attribute));
  *value = number ? number.getValueAsDouble() : 0;
  return static_cast<bool>(number);
}

/// Gives an affine map's results in postfix order. Each term is a character for
/// its kind, and then a number: a constant's value or an operand's place.
extern "C" void mlirHsacoListAffineTerms(OpaqueAttribute handle,
                                         Sink<int64_t> sink) {
  auto map = dyn_cast<AffineMapAttr>(Attribute::getFromOpaquePointer(handle));
  if (!map)
    return;
  auto describe = [&](AffineExpr term) -> std::pair<char, int64_t> {
    switch (term.getKind()) {
    case AffineExprKind::Add:
      return {'+', 0};
    case AffineExprKind::Mul:
      return {'*', 0};
    case AffineExprKind::Mod:
      return {'%', 0};
    case AffineExprKind::FloorDiv:
      return {'_', 0};
    case AffineExprKind::CeilDiv:
      return {'^', 0};
    case AffineExprKind::Constant:
      return {'c', cast<AffineConstantExpr>(term).getValue()};
    case AffineExprKind::DimId:
      return {'o', cast<AffineDimExpr>(term).getPosition()};
    case AffineExprKind::SymbolId:
      break;
    }
    return {'o', map.getValue().getNumDims() +
                     cast<AffineSymbolExpr>(term).getPosition()};
  };
  for (AffineExpr result : map.getValue().getResults())
    result.walk([&](AffineExpr term) {
      auto [kind, number] = describe(term);
      sink(kind);
      sink(number);
    });
}
