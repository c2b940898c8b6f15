// Changes to operations of any kind.

#include "Bridge.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

/// Passes expect a `gpu.module` to have a `builtin.module` around it.
extern "C" void mlirHsacoCloneIntoModule(CloneRequest *request) {
  auto holder = ModuleOp::create(request->module->getLoc());
  holder.push_back(request->module->clone());
  request->holder = holder;
}

extern "C" void mlirHsacoErase(Operation *op) { op->erase(); }

extern "C" void mlirHsacoSetBytes(Operation *op, Text name, Text bytes) {
  op->setAttr(name.ref(), StringAttr::get(op->getContext(), bytes.ref()));
}

/// Sets a dictionary of i32s, or removes the attribute if there are none.
extern "C" void mlirHsacoSetIntegers(Operation *op, Text name,
                                     const NamedInteger *integers,
                                     size_t count) {
  if (!count) {
    op->removeDiscardableAttr(name.ref());
    return;
  }
  Builder builder(op->getContext());
  NamedAttrList entries;
  for (const NamedInteger &integer : ArrayRef(integers, count))
    entries.append(integer.name.ref(),
                   builder.getI32IntegerAttr(integer.value));
  op->setDiscardableAttr(name.ref(), entries.getDictionary(op->getContext()));
}
