// Reads and sets LLVM's command-line options, for which it has no interface.

#include "LoadedObjects.h"
#include "support/Ffi.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

#include <typeinfo>

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// What can be done with an option of a known type. Both are null for others.
struct OptionType {
  /// Gives the value as text if it is not the default.
  std::optional<std::string> (*read)(const cl::Option &) = nullptr;
  bool (*takes)(StringRef value) = nullptr;
};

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

/// LLVM's parsers would answer too, but on the host's standard error.
template <typename T> bool takesValue(StringRef value) {
  if constexpr (std::is_same_v<T, std::string>)
    return true;
  else if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>)
    return is_contained<StringRef>(
        {"", "true", "True", "TRUE", "1", "false", "False", "FALSE", "0"},
        value);
  else if (T number; value.getAsInteger(0, number))
    return false;
  return true;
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

template <typename... Types> OptionType typeAmong(const cl::Option &option) {
  OptionType type;
  ((type = isOptionOf<Types>(option)
               ? OptionType{readOption<Types>, takesValue<Types>}
               : type),
   ...);
  return type;
}

/// LLVM's own: those in its library, or else those that `names` lists.
std::vector<cl::Option *> findOwnOptions(StringRef names) {
  auto &registered = cl::getRegisteredOptions();
  std::vector<cl::Option *> options;
  for (StringRef name : split(names, '\n'))
    if (cl::Option *option = registered.lookup(name))
      options.push_back(option);
  if (!names.empty())
    return options;
  LoadedObject llvm = llvmObject();
  for (const auto &[name, option] : registered)
    if (llvm.contains(option))
      options.push_back(option);
  return options;
}

struct OwnOption {
  cl::Option *option;
  OptionType type;
};

ArrayRef<OwnOption> ownOptions(Str names) {
  // Never destroyed, since a thread may compile while the process ends.
  static const auto *options = [&] {
    // By virtual table, since comparing types compares their names.
    DenseMap<VirtualTable, OptionType> types;
    auto *found = new std::vector<OwnOption>;
    for (cl::Option *option : findOwnOptions(names.ref())) {
      auto [entry, isNew] = types.try_emplace(tableOf(*option));
      if (isNew)
        entry->second = typeAmong<bool, int, unsigned, uint64_t,
                                  cl::boolOrDefault, std::string>(*option);
      found->push_back({option, entry->second});
    }
    return found;
  }();
  return *options;
}

const OwnOption *ownOption(Str names, Str name) {
  for (const OwnOption &own : ownOptions(names))
    if (own.option->ArgStr == name.ref())
      return &own;
  return nullptr;
}
} // namespace

extern "C" void mlirHsacoListOptions(Str ownNames, Sink sink) {
  for (const OwnOption &own : ownOptions(ownNames))
    if (own.option->hasArgStr())
      sink(own.option->ArgStr);
}

/// Gives `NAME=VALUE` for each option of LLVM's own that is set, or `NAME` if
/// its value cannot be read.
extern "C" void mlirHsacoListSetOptions(Str ownNames, Sink sink) {
  for (auto [option, type] : ownOptions(ownNames)) {
    if (!type.read && option->getNumOccurrences())
      sink(option->ArgStr);
    if (auto value = type.read ? type.read(*option) : std::nullopt)
      sink((option->ArgStr + "=" + *value).str());
  }
}

/// Returns whether there is such an option, and it took the value.
extern "C" bool mlirHsacoSetOption(Str ownNames, Str name, Str value) {
  const OwnOption *own = ownOption(ownNames, name);
  if (!own || (own->type.takes && !own->type.takes(value.ref())))
    return false;
  return !cl::ProvidePositionalOption(own->option, value.ref(), 0);
}

extern "C" void mlirHsacoResetOption(Str ownNames, Str name) {
  if (const OwnOption *own = ownOption(ownNames, name))
    own->option->reset();
}
