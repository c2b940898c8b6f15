// The MLIR face of the passes. Rust declares their options and does their work.

#include "Bridge.h"

#include "mlir/Pass/Pass.h"

#include <deque>

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
/// The pass in Rust, which MLIR's copies of it share.
using State = std::shared_ptr<const void>;

class HsacoPass final : public Pass {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HsacoPass)

  HsacoPass(const PassDefinition &definition, State state)
      : Pass(TypeID::get<HsacoPass>(), definition.anchor.ref()),
        definition(definition), state(std::move(state)) {
    auto declare = [&](const OptionDeclaration &option) {
      declareOption(option);
    };
    definition.listOptions(this->state.get(),
                           Sink<OptionDeclaration>::calling(declare));
    auto assign = [&](const OptionSetting &setting) { assignOption(setting); };
    definition.listSettings(this->state.get(),
                            Sink<OptionSetting>::calling(assign));
  }

  StringRef getName() const override { return definition.name.ref(); }
  StringRef getArgument() const override { return definition.name.ref(); }
  StringRef getDescription() const override {
    return definition.description.ref();
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registerDependencies(registry);
    if (definition.lowers)
      registerLowering(registry);
  }

  LogicalResult initializeOptions(
      StringRef text,
      function_ref<LogicalResult(const Twine &)> onError) override {
    if (failed(Pass::initializeOptions(text, onError)))
      return failure();
    SmallVector<OptionSetting> settings;
    for (auto &option : singles)
      if (option.getValue() != option.getDefault().getValue())
        settings.push_back({option.ArgStr, StringRef(option.getValue())});
    for (auto &option : lists)
      for (const std::string &value : option)
        settings.push_back({option.ArgStr, StringRef(value)});
    state = {
        definition.configure(state.get(), settings.data(), settings.size()),
        definition.release};
    return success();
  }

private:
  /// Every value is text to MLIR, so that Rust can tell which are set, and can
  /// report a wrong one as a diagnostic. A flag without a value is empty.
  void declareOption(const OptionDeclaration &option) {
    StringRef name = option.name.ref();
    llvm::cl::desc help(option.help.ref());
    switch (option.kind) {
    case OptionKind::Flag:
      singles.emplace_back(*this, name, help, llvm::cl::ValueOptional,
                           llvm::cl::init(unsetFlag));
      break;
    case OptionKind::Value:
      singles.emplace_back(*this, name, help, llvm::cl::ValueRequired,
                           llvm::cl::init(""));
      break;
    case OptionKind::List:
      lists.emplace_back(*this, name, help);
      break;
    }
  }

  void assignOption(const OptionSetting &setting) {
    for (auto &option : singles)
      if (option.ArgStr == setting.name.ref())
        option = setting.value.ref().str();
    for (auto &option : lists)
      if (option.ArgStr == setting.name.ref())
        option.push_back(setting.value.ref().str());
  }

  bool canScheduleOn(RegisteredOperationName name) const override {
    return name.getStringRef() == definition.anchor.ref();
  }

  std::unique_ptr<Pass> clonePass() const override {
    return std::make_unique<HsacoPass>(definition, state);
  }

  void runOnOperation() override {
    PassStatistics counted = {};
    if (!definition.run(state.get(), getOperation(), &counted))
      signalPassFailure();
    hits += counted.cacheHits;
    misses += counted.cacheMisses;
    saved += counted.millisecondsSaved;
  }

  static constexpr const char *unsetFlag = "default";

  PassDefinition definition;
  State state;
  std::deque<Option<std::string>> singles;
  std::deque<ListOption<std::string>> lists;
  Statistic hits{this, "cache-hits", "Results taken from a cache"};
  Statistic misses{this, "cache-misses", "Results that no cache had"};
  Statistic saved{this, "cache-ms-saved", "Milliseconds that the hits saved"};
};
} // namespace

extern "C" Pass *mlirHsacoNewPass(PassDefinition definition) {
  return new HsacoPass(definition, State(definition.state, definition.release));
}

/// Returns false if the name is taken, which MLIR would treat as fatal.
extern "C" bool mlirHsacoRegisterPass(PassDefinition definition) {
  State state(definition.state, definition.release);
  if (PassInfo::lookup(definition.name.ref()))
    return false;
  registerPass([=] { return std::make_unique<HsacoPass>(definition, state); });
  return true;
}
