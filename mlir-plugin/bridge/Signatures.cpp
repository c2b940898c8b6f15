// Changes to functions' arguments, and to operations in place.

#include "Bridge.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

/// Adds a last parameter, with the attributes of parameter `like` if there is
/// such a one, and with the unit attributes that `flags` names.
extern "C" OpaqueValue mlirHsacoAddParameter(Operation *op, OpaqueMlirType type,
                                             size_t like, Text flags) {
  auto function = cast<FunctionOpInterface>(op);
  unsigned index = function.getNumArguments();
  NamedAttrList attributes;
  if (like < index)
    attributes.append(function.getArgAttrs(like));
  for (StringRef flag : llvm::split(flags.ref(), ' '))
    if (!flag.empty())
      attributes.set(flag, UnitAttr::get(op->getContext()));
  if (failed(function.insertArgument(index, Type::getFromOpaquePointer(type),
                                     attributes.getDictionary(op->getContext()),
                                     op->getLoc())))
    return nullptr;
  return function.getArgument(index).getAsOpaquePointer();
}

/// Drops the first `count` parameters, which nothing uses. All of the old
/// arguments live on in the operation that this returns, which is in no block.
extern "C" Operation *mlirHsacoDropParameters(Operation *op, size_t count) {
  auto function = cast<FunctionOpInterface>(op);
  Block *old = &function.front(), *entry = new Block;
  function.getFunctionBody().push_front(entry);
  for (BlockArgument argument : old->getArguments().drop_front(count))
    argument.replaceAllUsesWith(
        entry->addArgument(argument.getType(), argument.getLoc()));
  entry->getOperations().splice(entry->end(), old->getOperations());
  Operation *holder = op->cloneWithoutRegions();
  old->getParent()->getBlocks().remove(old);
  holder->getRegion(0).push_back(old);

  SmallVector<DictionaryAttr> attributes;
  function.getAllArgAttrs(attributes);
  function.setFunctionTypeAttr(TypeAttr::get(
      function.cloneTypeWith(function.getArgumentTypes().drop_front(count),
                             function.getResultTypes())));
  function.setAllArgAttrs(ArrayRef(attributes).drop_front(count));
  return holder;
}

extern "C" void mlirHsacoAddOperand(Operation *op, OpaqueValue value) {
  op->insertOperands(op->getNumOperands(), Value::getFromOpaquePointer(value));
}

/// Returns whether `text` is an attribute.
extern "C" bool mlirHsacoSetAttribute(Operation *op, Text name, Text text) {
  Attribute attribute = parseAttribute(text.ref(), op->getContext());
  if (attribute)
    op->setAttr(name.ref(), attribute);
  return static_cast<bool>(attribute);
}

extern "C" Operation *mlirHsacoCloneAfter(Operation *op) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  return builder.clone(*op);
}

extern "C" void mlirHsacoRemoveAttribute(Operation *op, Text name) {
  op->removeAttr(name.ref());
}
