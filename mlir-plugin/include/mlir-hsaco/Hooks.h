// The hooks of mlir-hsaco for C++. Passes.h takes them.

#ifndef MLIR_HSACO_HOOKS_H
#define MLIR_HSACO_HOOKS_H

#include "mlir-hsaco/mlir-hsaco.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"

#include <cstring>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace mlir_hsaco {

namespace detail {
class ScopedOptions;

inline llvm::Error toError(MlirHsacoError *error) {
  if (!error)
    return llvm::Error::success();
  llvm::StringRef message = mlirHsacoErrorMessage(error);
  message.consume_front("error: ");
  llvm::Error result = llvm::createStringError(message);
  mlirHsacoErrorDestroy(error);
  return result;
}

/// Runs a hook for the library, into which no exception may unwind.
template <typename Hook> MlirHsacoError *runCatching(Hook hook) {
#ifdef __cpp_exceptions
  try {
#endif
    llvm::Error error = hook();
    return error ? mlirHsacoErrorCreate(toString(std::move(error)).c_str())
                 : nullptr;
#ifdef __cpp_exceptions
  } catch (const std::exception &exception) {
    std::string message = "an exception was thrown: ";
    return mlirHsacoErrorCreate((message + exception.what()).c_str());
  } catch (...) {
    return mlirHsacoErrorCreate("an exception was thrown");
  }
#endif
}
} // namespace detail

/// A finished code object, for as long as `Hooks::onCodeObject` runs.
class CodeObject {
public:
  llvm::StringRef bytes() const {
    return {static_cast<const char *>(mlirHsacoResultData(raw, 0)),
            mlirHsacoResultSize(raw, 0)};
  }
  /// They must still be a code object with all of its kernels.
  void setBytes(llvm::StringRef bytes) {
    mlirHsacoResultSetData(raw, bytes.data(), bytes.size());
  }
  llvm::StringRef moduleName() const { return mlirHsacoResultModule(raw, 0); }
  llvm::StringRef chip() const { return mlirHsacoResultChip(raw, 0); }
  /// Each kernel's resources, as JSON.
  llvm::StringRef report() const { return mlirHsacoResultReport(raw, 0); }
  /// The assembly text. Its first use runs the back end again.
  llvm::StringRef isa() const { return mlirHsacoResultIsa(raw, 0); }
  /// The optimised IR, as text.
  llvm::StringRef llvmIr() const { return mlirHsacoResultLlvmIr(raw, 0); }
  /// Why one of those two was empty.
  llvm::StringRef listingError() const {
    return mlirHsacoResultListingError(raw, 0);
  }

  void warn(const std::string &message, const std::string &kernel) {
    mlirHsacoResultEmit(raw, MlirHsacoSeverityWarning, message.c_str(),
                        kernel.c_str());
  }
  /// The module fails when the hook returns.
  void emitError(const std::string &message, const std::string &kernel) {
    mlirHsacoResultEmit(raw, MlirHsacoSeverityError, message.c_str(),
                        kernel.c_str());
  }

private:
  friend class Hooks;
  explicit CodeObject(MlirHsacoResult *raw) : raw(raw) {}
  MlirHsacoResult *raw;
};

/// Override the steps that you need. They run in the order below, on any
/// thread, for several modules at once. An exception becomes an error.
class Hooks {
public:
  virtual ~Hooks() = default;

  /// On the front end's code, before libraries are linked in.
  virtual llvm::Error beforeLink(llvm::Module &, llvm::TargetMachine &) {
    return llvm::Error::success();
  }

  /// By default, sets the machine's level and runs LLVM's `default<On>` with
  /// our AMDGPU passes. An override may call this with its own arguments.
  virtual llvm::Error optimizeLlvm(llvm::Module &module,
                                   llvm::TargetMachine &machine) {
    if (!job || llvm::wrap(&module) != mlirHsacoJobModule(job) ||
        &machine != &machineOf(job))
      return llvm::createStringError(
          "the default optimizeLlvm takes only the module and the target "
          "machine of a running hook");
    return detail::toError(mlirHsacoJobRunDefaultPipeline(job));
  }

  /// On the optimised module, just before the back end.
  virtual llvm::Error afterOptimize(llvm::Module &, llvm::TargetMachine &) {
    return llvm::Error::success();
  }

  /// On the finished code object, also one from a cache.
  virtual llvm::Error onCodeObject(CodeObject &) {
    return llvm::Error::success();
  }

  /// Stands for all that the first three do. With one of those and no key,
  /// nothing is cached. It is asked once, when a pass is created or registered.
  virtual std::optional<std::string> cacheKey() const { return std::nullopt; }

protected:
  // These are for use within the first three, on their thread.

  /// Runs pipeline text, as `opt -passes=` takes it.
  static llvm::Error runPasses(const std::string &pipeline) {
    return detail::toError(mlirHsacoJobRunPasses(job, pipeline.c_str()));
  }

  static llvm::Error setOptLevel(int level) {
    return detail::toError(mlirHsacoJobSetOptLevel(job, level));
  }

  /// Links in LLVM text or bitcode. Its functions are not exported, and passes
  /// remove those that nothing calls. A host can look up its variables.
  static llvm::Error linkIr(llvm::StringRef ir) {
    return detail::toError(mlirHsacoJobLinkIr(job, ir.data(), ir.size()));
  }

  /// The user sees it at the operation that the value came from.
  static void warnAt(const llvm::Value &value, const std::string &message) {
    mlirHsacoJobEmitAtValue(job, MlirHsacoSeverityWarning, message.c_str(),
                            llvm::wrap(&value));
  }

  /// The same. The module fails when the hook returns.
  static void errorAt(const llvm::Value &value, const std::string &message) {
    mlirHsacoJobEmitAtValue(job, MlirHsacoSeverityError, message.c_str(),
                            llvm::wrap(&value));
  }

private:
  friend detail::ScopedOptions;
  using Shared = std::shared_ptr<Hooks>;

  static llvm::TargetMachine &machineOf(MlirHsacoJob *current) {
    return *reinterpret_cast<llvm::TargetMachine *>(
        mlirHsacoJobTargetMachine(current));
  }

  template <llvm::Error (Hooks::*Hook)(llvm::Module &, llvm::TargetMachine &)>
  static MlirHsacoError *callOnIr(MlirHsacoJob *current, void *data) {
    MlirHsacoJob *outer = std::exchange(job, current);
    MlirHsacoError *error = detail::runCatching([&] {
      Hooks &hooks = **static_cast<Shared *>(data);
      return (hooks.*Hook)(*llvm::unwrap(mlirHsacoJobModule(current)),
                           machineOf(current));
    });
    job = outer;
    return error;
  }

  static MlirHsacoError *callOnCodeObject(MlirHsacoResult *result, void *data) {
    CodeObject object(result);
    return detail::runCatching(
        [&] { return (*static_cast<Shared *>(data))->onCodeObject(object); });
  }

  /// The places of the hooks in the virtual table, after the two destructors.
  enum Slot { BeforeLink = 2, OptimizeLlvm, AfterOptimize, OnCodeObject };

  /// C++ cannot ask this, but the Itanium ABI, which Linux has, lays it open. A
  /// method that is not overridden is no hook, and so costs nothing.
  bool overrides(Slot slot) const {
    auto entryOf = [slot](const Hooks &hooks) {
      void *const *table;
      std::memcpy(&table, static_cast<const void *>(&hooks), sizeof table);
      return table[slot];
    };
    return entryOf(*this) != entryOf(Hooks());
  }

  static void install(MlirHsacoOptions *options, const Shared &hooks) {
    auto release = [](void *data) { delete static_cast<Shared *>(data); };
    if (hooks->overrides(BeforeLink))
      mlirHsacoOptionsSetBeforeLink(options, callOnIr<&Hooks::beforeLink>,
                                    new Shared(hooks), release);
    if (hooks->overrides(OptimizeLlvm))
      mlirHsacoOptionsSetOptimizeLlvm(options, callOnIr<&Hooks::optimizeLlvm>,
                                      new Shared(hooks), release, nullptr);
    if (hooks->overrides(AfterOptimize))
      mlirHsacoOptionsSetAfterOptimize(options, callOnIr<&Hooks::afterOptimize>,
                                       new Shared(hooks), release);
    if (hooks->overrides(OnCodeObject))
      mlirHsacoOptionsSetOnCodeObject(options, callOnCodeObject,
                                      new Shared(hooks), release);
    if (std::optional<std::string> key = hooks->cacheKey())
      mlirHsacoOptionsSetCacheKey(options, key->c_str());
  }

  static inline thread_local MlirHsacoJob *job = nullptr;
};

} // namespace mlir_hsaco

#endif
