// What a rewrite in Rust needs to know of operations, values and types.

#include "Bridge.h"
#include "Memo.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// The text lives as long as the context.
template <typename Printable> Text print(Printable printable) {
  MLIRContext *context = printable.getContext();
  return Memo::get(context, &Memo::texts, printable.getAsOpaquePointer(), [&] {
    std::string text;
    llvm::raw_string_ostream stream(text);
    printable.print(stream);
    return StringAttr::get(context, text).getValue();
  });
}

/// Its strides and then its offset, or null if it has none.
const int64_t *layoutOf(MemRefType memref) {
  SmallVector<int64_t> layout;
  int64_t offset;
  if (failed(memref.getStridesAndOffset(layout, offset)))
    return nullptr;
  layout.push_back(offset);
  return DenseI64ArrayAttr::get(memref.getContext(), layout)
      .asArrayRef()
      .data();
}

TypeKind kindOf(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.isScalable() ? TypeKind::ScalableVector : TypeKind::Vector;
  if (isa<IntegerType>(type))
    return TypeKind::Integer;
  if (isa<IndexType>(type))
    return TypeKind::Index;
  if (type.isIntOrFloat())
    return TypeKind::Float;
  if (isa<ComplexType>(type))
    return TypeKind::Complex;
  if (isa<MemRefType>(type))
    return TypeKind::MemRef;
  if (isa<UnrankedMemRefType>(type))
    return TypeKind::UnrankedMemRef;
  return TypeKind::Other;
}

void giveAll(ValueRange values, Sink<OpaqueValue> sink) {
  for (Value value : values)
    if (value)
      sink(value.getAsOpaquePointer());
}
} // namespace

/// Gives the operations under `root`, each after those in its own regions.
extern "C" void mlirHsacoListNested(Operation *root, Sink<Operation *> sink) {
  root->walk([&](Operation *op) {
    if (op != root)
      sink(op);
  });
}

extern "C" Text mlirHsacoNameOf(Operation *op) {
  return op->getName().getStringRef();
}

extern "C" Operation *mlirHsacoParentOf(Operation *op) {
  return op->getParentOp();
}

extern "C" Operation *mlirHsacoNextOf(Operation *op) {
  return op->getBlock() ? op->getNextNode() : nullptr;
}

extern "C" bool mlirHsacoShareBlock(Operation *op, Operation *other) {
  return op->getBlock() == other->getBlock();
}

extern "C" bool mlirHsacoIsInEntryBlock(Operation *op) {
  return op->getBlock() && op->getBlock()->isEntryBlock();
}

/// Gives the operations in the entry block of the first region.
extern "C" void mlirHsacoListBody(Operation *op, Sink<Operation *> sink) {
  if (op->getNumRegions() && !op->getRegion(0).empty())
    for (Operation &inner : op->getRegion(0).front())
      sink(&inner);
}

/// Gives the arguments of that block.
extern "C" void mlirHsacoListBodyArguments(Operation *op,
                                           Sink<OpaqueValue> sink) {
  if (op->getNumRegions())
    giveAll(op->getRegion(0).getArguments(), sink);
}

/// Gives those that are a `gpu.func`'s private or workgroup buffers.
extern "C" void mlirHsacoListAttributions(Operation *op, bool arePrivate,
                                          Sink<OpaqueValue> sink) {
  auto function = dyn_cast<gpu::GPUFuncOp>(op);
  if (!function)
    return;
  auto all = function.getArguments().drop_front(
      function.getFirstWorkgroupAttributionIndex());
  unsigned shared = function.getNumWorkgroupAttributions();
  giveAll(arePrivate ? all.drop_front(shared) : all.take_front(shared), sink);
}

extern "C" void mlirHsacoListOperands(Operation *op, Sink<OpaqueValue> sink) {
  giveAll(op->getOperands(), sink);
}

extern "C" void mlirHsacoListResults(Operation *op, Sink<OpaqueValue> sink) {
  giveAll(op->getResults(), sink);
}

extern "C" void mlirHsacoListAttributeNames(Operation *op,
                                            Sink<OpaqueAttribute> sink) {
  for (NamedAttribute attribute : op->getAttrDictionary())
    sink(attribute.getName().getAsOpaquePointer());
}

extern "C" OpaqueAttribute mlirHsacoAttributeOf(Operation *op, Text name) {
  return op->getAttr(name.ref()).getAsOpaquePointer();
}

extern "C" Text mlirHsacoAttributeText(OpaqueAttribute attribute) {
  return print(Attribute::getFromOpaquePointer(attribute));
}

extern "C" Operation *mlirHsacoLookUpSymbol(Operation *user, Text name) {
  Operation *table = SymbolTable::getNearestSymbolTable(user);
  return table ? SymbolTable::lookupSymbolIn(table, name.ref()) : nullptr;
}

extern "C" void mlirHsacoListSymbolUsers(Operation *symbol,
                                         Sink<Operation *> sink) {
  Operation *table = symbol->getParentOp();
  if (!table || !isa<SymbolOpInterface>(symbol))
    return;
  if (auto uses = SymbolTable::getSymbolUses(symbol, table))
    for (const SymbolTable::SymbolUse &use : *uses)
      sink(use.getUser());
}

extern "C" uint32_t mlirHsacoIndexBitsAt(Operation *op) {
  auto scope = dyn_cast<DataLayoutOpInterface>(op);
  DataLayout layout = scope ? DataLayout(scope) : DataLayout::closest(op);
  return layout.getTypeSizeInBits(IndexType::get(op->getContext()));
}

extern "C" OpaqueMlirType mlirHsacoTypeOfValue(OpaqueValue value) {
  return Value::getFromOpaquePointer(value).getType().getAsOpaquePointer();
}

/// Null for an argument of a block.
extern "C" Operation *mlirHsacoDefinitionOf(OpaqueValue value) {
  return Value::getFromOpaquePointer(value).getDefiningOp();
}

extern "C" void mlirHsacoListUsers(OpaqueValue value, Sink<Operation *> sink) {
  for (Operation *user : Value::getFromOpaquePointer(value).getUsers())
    sink(user);
}

extern "C" bool mlirHsacoConstantOf(OpaqueValue value, int64_t *constant) {
  auto found = getConstantIntValue(Value::getFromOpaquePointer(value));
  *constant = found.value_or(0);
  return found.has_value();
}

extern "C" Text mlirHsacoTypeText(OpaqueMlirType type) {
  return print(Type::getFromOpaquePointer(type));
}

extern "C" TypeFacts mlirHsacoDescribeType(OpaqueMlirType handle) {
  Type type = Type::getFromOpaquePointer(handle);
  TypeFacts facts = {};
  facts.kind = kindOf(type);
  if (type.isIntOrFloat())
    facts.bits = type.getIntOrFloatBitWidth();
  auto describeShape = [&](auto shaped) {
    facts.element = shaped.getElementType().getAsOpaquePointer();
    facts.rank = shaped.getShape().size();
    facts.shape = shaped.getShape().data();
  };
  if (auto complex = dyn_cast<ComplexType>(type))
    facts.element = complex.getElementType().getAsOpaquePointer();
  if (auto vector = dyn_cast<VectorType>(type))
    describeShape(vector);
  if (auto memref = dyn_cast<BaseMemRefType>(type)) {
    facts.element = memref.getElementType().getAsOpaquePointer();
    facts.memorySpace = memref.getMemorySpace().getAsOpaquePointer();
  }
  if (auto memref = dyn_cast<MemRefType>(type)) {
    describeShape(memref);
    facts.hasIdentityLayout = memref.getLayout().isIdentity();
    facts.layout = Memo::get(type.getContext(), &Memo::layouts, type,
                             [&] { return layoutOf(memref); });
  }
  return facts;
}
