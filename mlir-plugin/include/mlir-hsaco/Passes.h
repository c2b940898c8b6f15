// The passes of mlir-hsaco for C++. This is a thin layer over the C API, so the
// library's ABI is C's.

#ifndef MLIR_HSACO_PASSES_H
#define MLIR_HSACO_PASSES_H

#include "mlir-hsaco/mlir-hsaco.h"

#include "mlir/Pass/Pass.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"

#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace mlir_hsaco {

/// Pass options by name, such as `{{"chip", "gfx942"}, {"opt-level", "3"}}`.
using Options = std::vector<std::pair<std::string, std::string>>;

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
} // namespace detail

/// Override `optimizeLlvm` to replace or extend the optimisation step. It runs
/// on any thread, for several modules at once. An exception becomes an error.
class Hooks {
public:
  virtual ~Hooks() = default;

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

  /// Stands for all that `optimizeLlvm` does. Without one, nothing is cached.
  /// It is asked once, when a pass is created or registered.
  virtual std::optional<std::string> cacheKey() const { return std::nullopt; }

protected:
  // These are for use within `optimizeLlvm`, on its thread.

  /// Runs pipeline text, as `opt -passes=` takes it.
  static llvm::Error runPasses(const std::string &pipeline) {
    return detail::toError(mlirHsacoJobRunPasses(job, pipeline.c_str()));
  }

  static llvm::Error setOptLevel(int level) {
    return detail::toError(mlirHsacoJobSetOptLevel(job, level));
  }

  static void warn(const std::string &message) {
    mlirHsacoJobWarn(job, message.c_str());
  }

private:
  friend detail::ScopedOptions;

  static llvm::TargetMachine &machineOf(MlirHsacoJob *current) {
    return *reinterpret_cast<llvm::TargetMachine *>(
        mlirHsacoJobTargetMachine(current));
  }

  /// An exception must not unwind into the library.
  llvm::Error optimizeCatching() {
    llvm::Module &module = *llvm::unwrap(mlirHsacoJobModule(job));
#ifdef __cpp_exceptions
    try {
      return optimizeLlvm(module, machineOf(job));
    } catch (const std::exception &exception) {
      return llvm::createStringError(llvm::Twine("an exception was thrown: ") +
                                     exception.what());
    } catch (...) {
      return llvm::createStringError("an exception was thrown");
    }
#else
    return optimizeLlvm(module, machineOf(job));
#endif
  }

  static MlirHsacoError *call(MlirHsacoJob *current, void *hooks) {
    MlirHsacoJob *outer = std::exchange(job, current);
    llvm::Error error =
        (*static_cast<std::shared_ptr<Hooks> *>(hooks))->optimizeCatching();
    job = outer;
    return error ? mlirHsacoErrorCreate(toString(std::move(error)).c_str())
                 : nullptr;
  }

  static inline thread_local MlirHsacoJob *job = nullptr;
};

namespace detail {
class ScopedOptions {
public:
  llvm::Error fill(const Options &options, std::shared_ptr<Hooks> hooks) {
    for (const auto &[name, value] : options)
      if (auto *error = mlirHsacoOptionsSet(get(), name.c_str(), value.c_str()))
        return toError(error);
    if (!hooks)
      return llvm::Error::success();
    std::optional<std::string> key = hooks->cacheKey();
    mlirHsacoOptionsSetOptimizeLlvm(
        get(), Hooks::call, new std::shared_ptr<Hooks>(std::move(hooks)),
        [](void *data) { delete static_cast<std::shared_ptr<Hooks> *>(data); },
        key ? key->c_str() : nullptr);
    return llvm::Error::success();
  }

  MlirHsacoOptions *get() const { return raw.get(); }

private:
  std::unique_ptr<MlirHsacoOptions, void (*)(MlirHsacoOptions *)> raw{
      mlirHsacoOptionsCreate(), mlirHsacoOptionsDestroy};
};

inline llvm::Expected<std::unique_ptr<mlir::Pass>>
createPass(MlirPass (*create)(const MlirHsacoOptions *), const Options &options,
           std::shared_ptr<Hooks> hooks) {
  if (llvm::Error error = toError(mlirHsacoCheckHostMlir()))
    return error;
  ScopedOptions scoped;
  if (llvm::Error error = scoped.fill(options, std::move(hooks)))
    return error;
  return std::unique_ptr<mlir::Pass>(
      static_cast<mlir::Pass *>(create(scoped.get()).ptr));
}
} // namespace detail

/// `gpu-to-hsaco`, to nest under `gpu.module`.
inline llvm::Expected<std::unique_ptr<mlir::Pass>>
createGpuToHsacoPass(const Options &options = {},
                     std::shared_ptr<Hooks> hooks = nullptr) {
  return detail::createPass(mlirHsacoCreateGpuToHsacoPass, options,
                            std::move(hooks));
}

/// `gpu-to-hsaco-binary`, for a `builtin.module`.
inline llvm::Expected<std::unique_ptr<mlir::Pass>>
createGpuToHsacoBinaryPass(const Options &options = {},
                           std::shared_ptr<Hooks> hooks = nullptr) {
  return detail::createPass(mlirHsacoCreateGpuToHsacoBinaryPass, options,
                            std::move(hooks));
}

/// `gpu-lower-to-hsaco`, for a `builtin.module`.
inline llvm::Expected<std::unique_ptr<mlir::Pass>>
createGpuLowerToHsacoPass(const Options &options = {},
                          std::shared_ptr<Hooks> hooks = nullptr) {
  return detail::createPass(mlirHsacoCreateGpuLowerToHsacoPass, options,
                            std::move(hooks));
}

/// Registers the three as NAME, NAME-binary and NAME-lower, with `options` as
/// their defaults. With the default name, the last is `gpu-lower-to-hsaco`.
inline llvm::Error registerPasses(const std::string &name = "gpu-to-hsaco",
                                  const Options &options = {},
                                  std::shared_ptr<Hooks> hooks = nullptr) {
  detail::ScopedOptions scoped;
  if (llvm::Error error = scoped.fill(options, std::move(hooks)))
    return error;
  return detail::toError(mlirHsacoRegisterPasses(name.c_str(), scoped.get()));
}

} // namespace mlir_hsaco

#endif
