// The passes of mlir-hsaco for C++. This is a thin layer over the C API, so the
// library's ABI is C's.

#ifndef MLIR_HSACO_PASSES_H
#define MLIR_HSACO_PASSES_H

#include "mlir-hsaco/Hooks.h"

#include "mlir/Pass/Pass.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace mlir_hsaco {

/// Pass options by name, such as `{{"chip", "gfx942"}, {"opt-level", "3"}}`.
using Options = std::vector<std::pair<std::string, std::string>>;

namespace detail {
class ScopedOptions {
public:
  llvm::Error fill(const Options &options, std::shared_ptr<Hooks> hooks) {
    for (const auto &[name, value] : options)
      if (auto *error = mlirHsacoOptionsSet(get(), name.c_str(), value.c_str()))
        return toError(error);
    if (hooks)
      Hooks::install(get(), hooks);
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
