// Reads debug locations that have not been verified. The C API's readers cast
// each node unchecked.

#include "Bridge.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
void givePlace(const Metadata *node, unsigned line, unsigned column,
               Sink sink) {
  auto *scope = dyn_cast_or_null<DIScope>(node);
  auto *file = scope ? dyn_cast_or_null<DIFile>(scope->getRawFile()) : nullptr;
  if (!file)
    return;
  SmallString<128> path;
  if (!sys::path::is_absolute(file->getFilename()))
    path = file->getDirectory();
  sys::path::append(path, file->getFilename());
  sink(sys::path::remove_leading_dotslash(path));
  sink(std::to_string(line));
  sink(std::to_string(column));
}
} // namespace

/// Gives `sink` three strings a place: its file, its line and its column.
extern "C" void mlirHsacoSourcePlaces(LLVMValueRef value, Sink sink) {
  if (auto *function = dyn_cast<Function>(unwrap(value)))
    if (auto *scope = dyn_cast_or_null<DISubprogram>(
            function->getMetadata(LLVMContext::MD_dbg)))
      givePlace(scope, scope->getLine(), 0, sink);
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  if (!instruction)
    return;
  SmallPtrSet<const Metadata *, 8> seen;
  const Metadata *next = instruction->getDebugLoc().getAsMDNode();
  while (auto *place = dyn_cast_or_null<DILocation>(next)) {
    if (!seen.insert(place).second)
      return;
    givePlace(place->getRawScope(), place->getLine(), place->getColumn(), sink);
    next = place->getRawInlinedAt();
  }
}
