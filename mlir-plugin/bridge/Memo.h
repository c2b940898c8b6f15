// What is slow to work out of a type or an attribute, and is asked for again
// and again. MLIR sets up a new printer or parser for each one.

#ifndef MLIR_HSACO_MLIR_BRIDGE_MEMO_H
#define MLIR_HSACO_MLIR_BRIDGE_MEMO_H

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"
#include "llvm/ADT/StringMap.h"

#include <mutex>

namespace mlir_hsaco::mlir_bridge {

/// An interface of the builtin dialect, so that the context owns it.
struct Memo : mlir::DialectInterface::Base<Memo> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Memo)
  Memo(mlir::Dialect *dialect) : Base(dialect) {}

  /// What `table` has for `key`, or else what `make` gives. A host's context
  /// may have no memo.
  template <typename Table, typename Key, typename Make>
  static auto get(mlir::MLIRContext *context, Table Memo::*table, Key key,
                  Make make) {
    Memo *memo = mlir::NoneType::get(context)
                     .getDialect()
                     .getRegisteredInterface<Memo>();
    if (!memo)
      return make();
    std::lock_guard lock(memo->mutex);
    auto [entry, isNew] = (memo->*table).try_emplace(key);
    if (isNew)
      entry->second = make();
    return entry->second;
  }

  std::mutex mutex;
  llvm::DenseMap<const void *, llvm::StringRef> texts;
  llvm::StringMap<mlir::Type> types;
  llvm::DenseMap<mlir::Type, const int64_t *> layouts;
};

} // namespace mlir_hsaco::mlir_bridge

#endif
