// mlir-opt lists its pass flags before it loads plugins, so it would reject
// ours. This adds one to that list, which means mirroring a private type of
// MLIR's PassRegistry.cpp.

#include "Bridge.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/CommandLine.h"

#include <typeinfo>

namespace {
struct PassArgData {
  const mlir::PassRegistryEntry *registryEntry = nullptr;
  llvm::StringRef options;
};
} // namespace

template <>
struct llvm::cl::OptionValue<PassArgData> final
    : OptionValueBase<PassArgData, /*isClass=*/true> {
  OptionValue(const PassArgData &value) : value(value) {}
  OptionValue() = default;
  void anchor() override {}

  bool hasValue() const { return true; }
  const PassArgData &getValue() const { return value; }
  void setValue(const PassArgData &other) { value = other; }

  PassArgData value;
};

/// Does nothing in a host that has no such list.
extern "C" void mlirHsacoAddPassFlag(mlir_hsaco::mlir_bridge::Text name) {
  auto &options = llvm::cl::getRegisteredOptions();
  llvm::cl::Option *list = options.lookup("canonicalize");
  const mlir::PassInfo *pass = mlir::PassInfo::lookup(name.ref());
  if (!pass || !list || list->hasArgStr() || options.contains(name.ref()))
    return;
#ifdef __GXX_RTTI
  if (!llvm::StringRef(typeid(*list).name()).contains("PassArgData"))
    return;
#endif
  reinterpret_cast<llvm::cl::list<PassArgData> *>(list)
      ->getParser()
      .addLiteralOption(pass->getPassArgument(), PassArgData{pass, {}},
                        pass->getPassDescription());
}
