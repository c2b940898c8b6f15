// Changes to the IR, with new operations given as MLIR text.

#include "Bridge.h"
#include "Memo.h"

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

/// `text` is one operation with one block. Returns that operation, which is in
/// no block, or null.
extern "C" Operation *mlirHsacoParseSnippet(MLIRContext *context, Text text) {
  Block parsed;
  ParserConfig config(context, /*verifyAfterParse=*/false);
  if (failed(parseSourceString(text.ref(), &parsed, config)))
    return nullptr;
  Operation *snippet = &parsed.front();
  snippet->remove();
  return snippet;
}

/// The arguments of the snippet's block stand for `inputs`, and its last
/// operation has the `outputs` as its operands. A copy of the rest goes before
/// `place`, at the location of `origin`. An operation that is marked `body`
/// gets a copy of the region of `origin`.
extern "C" bool mlirHsacoSplice(Operation *place, Operation *origin,
                                Operation *snippet, const OpaqueValue *inputs,
                                size_t inputCount, Sink<OpaqueValue> outputs) {
  Block &block = snippet->getRegion(0).front();
  if (block.getNumArguments() != inputCount)
    return false;
  IRMapping copies;
  for (BlockArgument argument : block.getArguments())
    copies.map(argument,
               Value::getFromOpaquePointer(inputs[argument.getArgNumber()]));
  Block copied;
  for (Operation &op : block.without_terminator())
    copied.push_back(op.clone(copies));
  copied.walk([&](Operation *op) {
    op->setLoc(origin->getLoc());
    for (Region &region : op->getRegions())
      for (Block &inner : region)
        for (BlockArgument argument : inner.getArguments())
          argument.setLoc(origin->getLoc());
    if (op->getNumRegions() && op->removeDiscardableAttr("body"))
      fillRegion(op->getRegion(0), origin->getRegion(0));
  });
  for (Value output : block.back().getOperands())
    outputs(copies.lookup(output).getAsOpaquePointer());
  place->getBlock()->getOperations().splice(place->getIterator(),
                                            copied.getOperations());
  return true;
}

/// Puts an operation like `op`, which has no region, before it. `groups` are
/// its operands' segment sizes, if it has such.
extern "C" Operation *
mlirHsacoRepeat(Operation *op, const OpaqueValue *operands, size_t operandCount,
                const int32_t *groups, size_t groupCount,
                const OpaqueMlirType *results, size_t resultCount) {
  Operation *copy =
      Operation::create(op->getLoc(), op->getName(),
                        llvm::map_to_vector(ArrayRef(results, resultCount),
                                            Type::getFromOpaquePointer),
                        llvm::map_to_vector(ArrayRef(operands, operandCount),
                                            Value::getFromOpaquePointer),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        /*successors=*/{}, /*numRegions=*/0);
  if (groupCount)
    copy->setAttr(
        "operandSegmentSizes",
        DenseI32ArrayAttr::get(op->getContext(), ArrayRef(groups, groupCount)));
  return OpBuilder(op).insert(copy);
}

extern "C" OpaqueMlirType mlirHsacoParseType(MLIRContext *context, Text text) {
  auto parse = [&] { return parseType(text.ref(), context); };
  return Memo::get(context, &Memo::types, text.ref(), parse)
      .getAsOpaquePointer();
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
