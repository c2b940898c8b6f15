// Reads LLVM's command-line options, for which it has no interface.

#include "LoadedObjects.h"
#include "support/Ffi.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

#include <typeinfo>

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// Gives the value as text if it is not the default.
using Reader = std::optional<std::string> (*)(const cl::Option &);

template <typename T>
std::optional<std::string> readOption(const cl::Option &base) {
  auto &option = static_cast<const cl::opt<T> &>(base);
  const auto &initial = option.getDefault();
  // A host may assign to it, which counts as no occurrence.
  if (!option.getNumOccurrences() &&
      option.getValue() == (initial.hasValue() ? initial.getValue() : T()))
    return std::nullopt;
  if constexpr (std::is_same_v<T, std::string>)
    return option.getValue();
  else
    return std::to_string(static_cast<int64_t>(option.getValue()));
}

using VirtualTable = const void *const *;

VirtualTable tableOf(const cl::Option &option) {
  return *reinterpret_cast<const VirtualTable *>(&option);
}

template <typename T> bool isOptionOf(const cl::Option &option) {
#ifdef __GXX_RTTI
  // Parts of LLVM, such as Polly, are built without type information.
  return tableOf(option)[-1] && typeid(option) == typeid(cl::opt<T>);
#else
  static VirtualTable table = [] {
    cl::opt<T> sample("mlir-hsaco-sample");
    sample.removeArgument();
    return tableOf(sample);
  }();
  return tableOf(option) == table;
#endif
}

/// Null for a type that is none of these.
template <typename... Types> Reader readerFor(const cl::Option &option) {
  Reader reader = nullptr;
  ((reader = isOptionOf<Types>(option) ? readOption<Types> : reader), ...);
  return reader;
}

/// LLVM's own: those in its library, or else those that `names` lists.
std::vector<const cl::Option *> findOwnOptions(StringRef names) {
  auto &registered = cl::getRegisteredOptions();
  std::vector<const cl::Option *> options;
  for (StringRef name : split(names, '\n'))
    if (const cl::Option *option = registered.lookup(name))
      options.push_back(option);
  if (!names.empty())
    return options;
  LoadedObject llvm = llvmObject();
  for (const auto &[name, option] : registered)
    if (llvm.contains(option))
      options.push_back(option);
  return options;
}

std::vector<std::pair<const cl::Option *, Reader>>
findReaders(StringRef names) {
  // By virtual table, since comparing types compares their names.
  DenseMap<VirtualTable, Reader> readers;
  std::vector<std::pair<const cl::Option *, Reader>> options;
  for (const cl::Option *option : findOwnOptions(names)) {
    auto [entry, isNew] = readers.try_emplace(tableOf(*option));
    if (isNew)
      entry->second = readerFor<bool, int, unsigned, uint64_t,
                                cl::boolOrDefault, std::string>(*option);
    options.push_back({option, entry->second});
  }
  return options;
}
} // namespace

/// Gives `NAME=VALUE` for each option of LLVM's own that is set. Returns false
/// if one is set whose value cannot be read.
extern "C" bool mlirHsacoListSetOptions(Str ownNames, Sink sink) {
  static const auto options = findReaders(ownNames.ref());
  for (auto [option, reader] : options) {
    if (!reader && option->getNumOccurrences())
      return false;
    if (auto value = reader ? reader(*option) : std::nullopt)
      sink((option->ArgStr + "=" + *value).str());
  }
  return true;
}
