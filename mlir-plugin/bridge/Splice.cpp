// Changes to the IR, with new operations given as MLIR text.

#include "Bridge.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// Fills an empty `scf.execute_region` with a copy of `source`. Its one
/// operation so far has the values for the source's arguments.
void fillRegion(Region &region, Region &source) {
  Block *placeholder = &region.front();
  IRMapping arguments;
  arguments.map(source.getArguments(), placeholder->front().getOperands());
  source.cloneInto(&region, arguments);
  placeholder->erase();
  for (Block &block : region) {
    Operation *exit = &block.back();
    if (exit->getNumSuccessors())
      continue;
    OperationState yield(exit->getLoc(), "scf.yield");
    yield.addOperands(exit->getOperands());
    OpBuilder(exit).create(yield);
    exit->erase();
  }
}
} // namespace

/// `text` is one operation with one block, whose arguments stand for `inputs`
/// and whose last operation has the `outputs` as its operands. The rest of the
/// block goes before `place`, at the location of `origin`. An operation that
/// is marked `body` gets a copy of the region of `origin`.
extern "C" bool mlirHsacoSplice(Operation *place, Operation *origin, Text text,
                                const OpaqueValue *inputs, size_t inputCount,
                                Sink<OpaqueValue> outputs) {
  Block parsed;
  ParserConfig config(place->getContext(), /*verifyAfterParse=*/false);
  if (failed(parseSourceString(text.ref(), &parsed, config)))
    return false;
  Block &block = parsed.front().getRegion(0).front();
  if (block.getNumArguments() != inputCount)
    return false;
  for (BlockArgument argument : block.getArguments())
    argument.replaceAllUsesWith(
        Value::getFromOpaquePointer(inputs[argument.getArgNumber()]));
  block.walk([&](Operation *op) {
    op->setLoc(origin->getLoc());
    for (Region &region : op->getRegions())
      for (Block &inner : region)
        for (BlockArgument argument : inner.getArguments())
          argument.setLoc(origin->getLoc());
    if (op->getNumRegions() && op->removeDiscardableAttr("body"))
      fillRegion(op->getRegion(0), origin->getRegion(0));
  });
  for (Value output : block.back().getOperands())
    outputs(output.getAsOpaquePointer());
  block.back().erase();
  place->getBlock()->getOperations().splice(place->getIterator(),
                                            block.getOperations());
  return true;
}

extern "C" OpaqueMlirType mlirHsacoParseType(MLIRContext *context, Text text) {
  return parseType(text.ref(), context).getAsOpaquePointer();
}

extern "C" void mlirHsacoReplaceUses(OpaqueValue from, OpaqueValue to) {
  Value::getFromOpaquePointer(from).replaceAllUsesWith(
      Value::getFromOpaquePointer(to));
}

/// Takes an operation out of its block and off its operands' lists of users.
extern "C" void mlirHsacoUnlink(Operation *op) {
  op->dropAllReferences();
  op->remove();
}

extern "C" Operation *mlirHsacoClone(Operation *op) { return op->clone(); }

/// Gives `op` the attributes and the region of `copy`, which is left empty.
extern "C" void mlirHsacoTakeContents(Operation *op, Operation *copy) {
  op->getRegion(0).takeBody(copy->getRegion(0));
  op->setAttrs(copy->getAttrDictionary());
}
