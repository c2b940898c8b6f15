// What locations say of the source, and the line tables that are made of them.

#include "Bridge.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

// `findInstanceOf` would recurse, and locations can be nested without limit.
FileLineColLoc mlir_hsaco::mlir_bridge::findPosition(Location location) {
  SmallVector<Location> pending = {location};
  llvm::SmallDenseSet<Location> seen;
  while (!pending.empty()) {
    LocationAttr next = pending.pop_back_val();
    if (auto range = dyn_cast<FileLineColRange>(next))
      return FileLineColLoc::get(range.getFilename(), range.getStartLine(),
                                 range.getStartColumn());
    if (!seen.insert(next).second)
      continue;
    if (auto call = dyn_cast<CallSiteLoc>(next))
      pending.append({call.getCaller(), call.getCallee()});
    else if (auto fused = dyn_cast<FusedLoc>(next))
      llvm::append_range(pending, llvm::reverse(fused.getLocations()));
    else if (auto name = dyn_cast<NameLoc>(next))
      pending.push_back(name.getChildLoc());
    else if (auto opaque = dyn_cast<OpaqueLoc>(next))
      pending.push_back(opaque.getFallbackLocation());
  }
  return {};
}

namespace {
/// Line 0 is DWARF's word for none. A call must have a line, if only that.
FileLineColLoc positionOr(Location location, StringAttr file) {
  FileLineColLoc position = findPosition(location);
  return position ? position : FileLineColLoc::get(file, 0, 0);
}

LLVM::DIFileAttr fileOf(FileLineColLoc position) {
  return LLVM::DIFileAttr::get(position.getContext(), position.getFilename(),
                               "");
}

DistinctAttr newIdentity(MLIRContext *context) {
  return DistinctAttr::create(UnitAttr::get(context));
}

void addSubprogram(LLVM::LLVMFuncOp function, LLVM::DICompileUnitAttr unit) {
  MLIRContext *context = function.getContext();
  FileLineColLoc start =
      positionOr(function.getLoc(), unit.getFile().getName());
  auto subprogram = LLVM::DISubprogramAttr::get(
      context, newIdentity(context), unit, fileOf(start),
      function.getNameAttr(), {}, fileOf(start), start.getLine(),
      start.getLine(),
      LLVM::DISubprogramFlags::Definition | LLVM::DISubprogramFlags::Optimized,
      LLVM::DISubroutineTypeAttr::get(context, llvm::dwarf::DW_CC_normal, {}),
      {}, {});
  function->setLoc(FusedLoc::get(context, {start}, subprogram));
  function.getBody().walk([&](Operation *op) {
    FileLineColLoc position = positionOr(op->getLoc(), start.getFilename());
    // A line takes its file from its scope.
    if (position.getFilename() == start.getFilename())
      return op->setLoc(position);
    auto scope = LLVM::DILexicalBlockFileAttr::get(context, subprogram,
                                                   fileOf(position), 0);
    op->setLoc(FusedLoc::get(context, {position}, scope));
  });
}
} // namespace

// MLIR's pass for this runs only on a builtin.module, and leaves calls without
// a line, which LLVM refuses.
void mlir_hsaco::mlir_bridge::addLineTables(Operation *module) {
  MLIRContext *context = module->getContext();
  FileLineColLoc start =
      positionOr(module->getLoc(), StringAttr::get(context, "<unknown>"));
  auto unit = LLVM::DICompileUnitAttr::get(
      newIdentity(context), llvm::dwarf::DW_LANG_C, fileOf(start),
      StringAttr::get(context, "mlir-hsaco"), /*isOptimized=*/true,
      LLVM::DIEmissionKind::LineTablesOnly);
  for (auto function : module->getRegion(0).getOps<LLVM::LLVMFuncOp>())
    if (!function.isExternal() &&
        !function.getLoc()
             ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
      addSubprogram(function, unit);
}

/// Gives nothing for a location that has no file in it.
extern "C" void mlirHsacoFindFilePosition(OpaqueLocation location,
                                          Sink<FilePosition> sink) {
  if (auto position = findPosition(Location::getFromOpaquePointer(location)))
    sink({position.getFilename().getValue(), position.getLine(),
          position.getColumn()});
}

/// Empty unless it is a named location.
extern "C" Text mlirHsacoNameInLocation(OpaqueLocation location) {
  auto named = dyn_cast<NameLoc>(Location::getFromOpaquePointer(location));
  return named ? named.getName().getValue() : "";
}

/// Gives the unknown location, and then that of each operation and each block
/// argument at or under `root`.
extern "C" void mlirHsacoListLocations(Operation *root,
                                       Sink<OpaqueLocation> sink) {
  sink(UnknownLoc::get(root->getContext()).getAsOpaquePointer());
  root->walk([&](Operation *op) {
    sink(op->getLoc().getAsOpaquePointer());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          sink(argument.getLoc().getAsOpaquePointer());
  });
}

extern "C" MLIRContext *mlirHsacoContextOfLocation(OpaqueLocation location) {
  return Location::getFromOpaquePointer(location).getContext();
}
