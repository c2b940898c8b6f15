// Reads LLVM's command-line options, for which it has no interface.

#include "LoadedObjects.h"
#include "support/Ffi.h"

#include "llvm/Support/CommandLine.h"

#include <typeinfo>

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// Gives the value as text if it is not the default.
using Reader = std::optional<std::string> (*)(const cl::Option &);

template <typename T> std::optional<std::string> read(const cl::Option &base) {
  auto &option = static_cast<const cl::opt<T> &>(base);
  const auto &initial = option.getDefault();
  // A host may assign to it, which counts as no occurrence.
  if (!option.getNumOccurrences() &&
      option.getValue() == (initial.hasValue() ? initial.getValue() : T()))
    return std::nullopt;
  if constexpr (std::is_same_v<T, std::string>)
    return option.getValue();
  else
    return std::to_string(option.getValue());
}

/// Null for a type that is none of these.
template <typename... Types>
Reader readerFor([[maybe_unused]] const cl::Option &option) {
  Reader reader = nullptr;
#ifdef __GXX_RTTI
  ((reader = typeid(option) == typeid(cl::opt<Types>) ? read<Types> : reader),
   ...);
#endif
  return reader;
}

std::vector<std::pair<const cl::Option *, Reader>> findOptions() {
  LoadedObject llvm = llvmObject();
  // By virtual table, since comparing types compares their names.
  DenseMap<const void *, Reader> readers;
  std::vector<std::pair<const cl::Option *, Reader>> options;
  for (const auto &[name, option] : cl::getRegisteredOptions()) {
    if (!llvm.contains(option))
      continue;
    auto *table = *reinterpret_cast<const void *const **>(option);
    auto [entry, isNew] = readers.try_emplace(table);
    // Parts of LLVM, such as Polly, are built without type information.
    if (isNew && table[-1])
      entry->second = readerFor<bool, int, unsigned, uint64_t,
                                cl::boolOrDefault, std::string>(*option);
    options.push_back({option, entry->second});
  }
  return options;
}
} // namespace

/// Gives `NAME=VALUE` for each option of LLVM's own that is set. Returns false
/// if one is set whose value cannot be read.
extern "C" bool mlirHsacoListSetOptions(Sink sink) {
  static const auto options = findOptions();
  for (auto [option, reader] : options) {
    if (!reader && option->getNumOccurrences())
      return false;
    if (auto value = reader ? reader(*option) : std::nullopt)
      sink((option->ArgStr + "=" + *value).str());
  }
  return true;
}
