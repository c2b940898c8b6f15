// A host whose static MLIR is hidden, beside the shared one of
// libmlir_hsaco.so.

#include "mlir-hsaco/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBuffer.h"

static void report(const char *what, llvm::Error error) {
  llvm::outs() << what << ": " << toString(std::move(error)) << "\n";
}

int main(int, char **argv) {
  using mlir_hsaco::detail::toError;
  mlir::MLIRContext context;
  mlir::OwningOpRef module =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  report("C++ pass", mlir_hsaco::createGpuToHsacoPass().takeError());
  llvm::outs() << "C pass is null: "
               << !mlirHsacoCreateGpuLowerToHsacoPass(nullptr).ptr << "\n";
  report("registration", mlir_hsaco::registerPasses());

  mlir_hsaco::detail::ScopedOptions options;
  llvm::cantFail(
      options.fill({{"chip", "gfx942"}, {"opt-level", "3"}}, nullptr));
  MlirHsacoCompiler *compiler = mlirHsacoCompilerCreate(options.get());
  MlirHsacoResult *result;
  report("operation", toError(mlirHsacoCompileOperation(
                          compiler, {module->getOperation()}, &result)));

  auto source = llvm::MemoryBuffer::getFile(argv[1]);
  llvm::StringRef bytes = (*source)->getBuffer();
  llvm::cantFail(toError(mlirHsacoCompileMlir(compiler, "kernel", bytes.data(),
                                              bytes.size(), &result)));
  std::error_code error;
  llvm::raw_fd_ostream(argv[2], error)
      .write(static_cast<const char *>(mlirHsacoResultData(result, 0)),
             mlirHsacoResultSize(result, 0));
  mlirHsacoResultDestroy(result);
  mlirHsacoCompilerDestroy(compiler);
}
