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
  /// Gives `NAME=VALUE` for each of these options that is set.
  void (*listSet)(ArrayRef<cl::Option *>, Sink) = nullptr;
  bool (*takes)(StringRef value) = nullptr;
};

template <typename T> void listSet(ArrayRef<cl::Option *> options, Sink sink) {
  for (cl::Option *base : options) {
    auto &option = *static_cast<const cl::opt<T> *>(base);
    const auto &initial = option.getDefault();
    // A host may assign to it, which counts as no occurrence.
    if (!option.getNumOccurrences() &&
        option.getValue() == (initial.hasValue() ? initial.getValue() : T()))
      continue;
    if constexpr (std::is_same_v<T, std::string>)
      sink((option.ArgStr + "=" + option.getValue()).str());
    else
      sink((option.ArgStr + "=" + Twine(int64_t(option.getValue()))).str());
  }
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
               ? OptionType{listSet<Types>, takesValue<Types>}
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

/// Each compilation reads them all, which is quickest type by type.
struct OptionGroup {
  OptionType type;
  std::vector<cl::Option *> options;
};

using OptionGroups = DenseMap<VirtualTable, OptionGroup>;

const OptionGroups &ownOptions(Str names) {
  // Never destroyed, since a thread may compile while the process ends.
  static const auto *groups = [&] {
    // By virtual table, since comparing types compares their names.
    auto *found = new OptionGroups;
    for (cl::Option *option : findOwnOptions(names.ref())) {
      OptionGroup &group = (*found)[tableOf(*option)];
      if (group.options.empty())
        group.type = typeAmong<bool, int, unsigned, uint64_t, cl::boolOrDefault,
                               std::string>(*option);
      group.options.push_back(option);
    }
    return found;
  }();
  return *groups;
}

/// The option is null if there is none of that name.
std::pair<cl::Option *, OptionType> ownOption(Str names, Str name) {
  for (const auto &[table, group] : ownOptions(names))
    for (cl::Option *option : group.options)
      if (option->ArgStr == name.ref())
        return {option, group.type};
  return {};
}
} // namespace

extern "C" void mlirHsacoListOptions(Str ownNames, Sink sink) {
  for (const auto &[table, group] : ownOptions(ownNames))
    for (cl::Option *option : group.options)
      if (option->hasArgStr())
        sink(option->ArgStr);
}

/// Gives `NAME=VALUE` for each option of LLVM's own that is set, or `NAME` if
/// its value cannot be read.
extern "C" void mlirHsacoListSetOptions(Str ownNames, Sink sink) {
  for (const auto &[table, group] : ownOptions(ownNames)) {
    if (group.type.listSet) {
      group.type.listSet(group.options, sink);
      continue;
    }
    for (cl::Option *option : group.options)
      if (option->getNumOccurrences())
        sink(option->ArgStr);
  }
}

/// Returns whether there is such an option, and it took the value.
extern "C" bool mlirHsacoSetOption(Str ownNames, Str name, Str value) {
  auto [option, type] = ownOption(ownNames, name);
  if (!option || (type.takes && !type.takes(value.ref())))
    return false;
  return !cl::ProvidePositionalOption(option, value.ref(), 0);
}

extern "C" void mlirHsacoResetOption(Str ownNames, Str name) {
  if (cl::Option *option = ownOption(ownNames, name).first)
    option->reset();
}
