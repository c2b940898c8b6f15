// A hash of what MLIR's generic form would say of a gpu.module. Printing that
// form would take longer than all the rest of a cache hit.

#include "Bridge.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// Text repeats the parts that an attribute or a type shares, so it can be
/// exponentially longer than the IR.
constexpr size_t mostParts = 1 << 16;

class Fingerprint {
public:
  explicit Fingerprint(FingerprintRequest &request)
      : request(request),
        // The host's command line may have asked to leave these out.
        printer(request.module->getContext(),
                OpPrintingFlags().elideLargeElementsAttrs(INT64_MAX)) {}

  void run() {
    addOperation(request.module);
    llvm::copy(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(bytes)),
               request.digest);
    request.isComplete = isComplete;
  }

private:
  void addOperation(Operation *op) {
    if (addIdentity(op->getName().getAsOpaquePointer())) {
      addText(op->getName().getStringRef());
      isComplete &= isKnown(op->getDialect());
    }
    bool hidesName = op == request.module ||
                     (request.hidesKernelNames &&
                      op->getParentOp() == request.module && isKernel(op));
    Attribute properties = op->getPropertiesAsAttribute();
    auto named = dyn_cast_or_null<DictionaryAttr>(properties);
    addEntries(named ? named.getValue() : ArrayRef<NamedAttribute>(),
               hidesName);
    addAttribute(named ? nullptr : properties);
    addEntries(op->getRawDictionaryAttrs().getValue(), hidesName);
    addLocation(op->getLoc());

    addNumber(op->getNumOperands());
    for (Value operand : op->getOperands())
      addIdentity(operand.getAsOpaquePointer());
    addValues(op->getResults());
    addNumber(op->getNumSuccessors());
    for (Block *successor : op->getSuccessors())
      addIdentity(successor);
    addNumber(op->getNumRegions());
    for (Region &region : op->getRegions()) {
      addNumber(region.getBlocks().size());
      for (Block &block : region)
        addBlock(block);
    }
  }

  void addBlock(Block &block) {
    addIdentity(&block);
    addValues(block.getArguments());
    // Their order becomes that of a phi's operands.
    addNumber(llvm::range_size(block.getPredecessors()));
    for (Block *predecessor : block.getPredecessors())
      addIdentity(predecessor);
    addNumber(block.getOperations().size());
    for (Operation &op : block)
      if (isComplete)
        addOperation(&op);
  }

  void addValues(ValueRange values) {
    addNumber(values.size());
    for (Value value : values) {
      addIdentity(value.getAsOpaquePointer());
      addType(value.getType());
    }
  }

  void addEntries(ArrayRef<NamedAttribute> entries, bool hidesName) {
    addNumber(entries.size());
    for (NamedAttribute entry : entries) {
      addAttribute(entry.getName());
      // The dialect that a name starts with gets to act on the attribute.
      isComplete &= isKnown(entry.getNameDialect());
      if (!hidesName || entry.getName() != "sym_name")
        addAttribute(entry.getValue());
    }
  }

  void addAttribute(Attribute attribute) {
    if (!addIdentity(attribute.getAsOpaquePointer()) || !attribute)
      return;
    // These two can be megabytes, and need not be spelt out.
    auto string = dyn_cast<StringAttr>(attribute);
    auto dense = dyn_cast<DenseElementsAttr>(attribute);
    if (string) {
      addNumber(1);
      addType(string.getType());
      addText(string.getValue());
    } else if (dense && !isa<DenseStringElementsAttr>(dense)) {
      addNumber(2);
      addType(dense.getType());
      addText({dense.getRawData().data(), dense.getRawData().size()});
    } else {
      addNumber(0);
      addPrinted(attribute);
    }
  }

  void addType(Type type) {
    if (addIdentity(type.getAsOpaquePointer()))
      addPrinted(type);
  }

  template <typename Element> void addPrinted(Element element) {
    isComplete &= countParts(element) <= mostParts;
    if (!isComplete)
      return;
    SmallString<128> text;
    llvm::raw_svector_ostream stream(text);
    element.print(stream, printer);
    addText(text);
  }

  template <typename Element> size_t countParts(Element element) {
    // The entry is there first, since a named struct can hold itself.
    auto [known, isNew] = parts.try_emplace(element.getAsOpaquePointer(), 1);
    if (!isNew)
      return known->second;
    isComplete &= isKnown(&element.getDialect());
    // The text of the first does not have its data.
    if constexpr (std::is_same_v<Element, Attribute>)
      isComplete &= !isa<DenseResourceElementsAttr, LLVM::DINodeAttr>(element);
    size_t count = 1;
    auto add = [&](auto part) { count += countParts(part); };
    element.walkImmediateSubElements(add, add);
    return parts[element.getAsOpaquePointer()] = std::min(count, mostParts + 1);
  }

  void addLocation(Location location) {
    if (request.includesPositions) {
      FileLineColLoc position = findPosition(location);
      addAttribute(position ? position.getFilename() : nullptr);
      addNumber(position ? position.getLine() : 0);
      addNumber(position ? position.getColumn() : 0);
    }
    if (isa<FileLineColRange>(location))
      return;
    // Translation acts on a location that has debug information.
    SmallVector<Attribute> unseen = {LocationAttr(location)};
    while (!unseen.empty() && isComplete) {
      Attribute next = unseen.pop_back_val();
      isComplete &= !isa<LLVM::DINodeAttr>(next);
      if (locations.insert(next).second)
        next.walkImmediateSubElements(
            [&](Attribute part) { unseen.push_back(part); }, [](Type) {});
    }
  }

  /// One that is not loaded does nothing.
  bool isKnown(Dialect *dialect) const {
    return !dialect ||
           llvm::any_of(ArrayRef(request.dialects, request.dialectCount),
                        [&](Text name) {
                          return name.ref() == dialect->getNamespace();
                        });
  }

  /// Numbers things in the order in which they are first met. Returns whether
  /// this is the first time.
  bool addIdentity(const void *pointer) {
    auto [entry, isNew] = numbers.try_emplace(pointer, numbers.size());
    addNumber(pointer ? entry->second + 1 : 0);
    return isNew;
  }

  void addNumber(uint32_t number) {
    auto *start = reinterpret_cast<const char *>(&number);
    bytes.append(start, start + sizeof number);
  }

  void addText(StringRef text) {
    addNumber(text.size());
    bytes.append(text);
  }

  FingerprintRequest &request;
  AsmState printer;
  SmallString<0> bytes;
  DenseMap<const void *, uint32_t> numbers;
  DenseMap<const void *, size_t> parts;
  DenseSet<Attribute> locations;
  bool isComplete = true;
};
} // namespace

extern "C" void mlirHsacoFingerprint(FingerprintRequest *request) {
  Fingerprint(*request).run();
}
