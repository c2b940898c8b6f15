// MLIR text or bytecode, in a context of its own with all of MLIR's dialects.

#include "Bridge.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/SourceMgr.h"

#include <mutex>

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

extern "C" MLIRContext *mlirHsacoCreateMlirContext() {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerDependencies(registry);
  // Threads wait until after parsing, so that the guard covers all of that.
  return new MLIRContext(registry, MLIRContext::Threading::DISABLED);
}

extern "C" void mlirHsacoDestroyMlirContext(MLIRContext *context) {
  delete context;
}

extern "C" void mlirHsacoEnableThreads(MLIRContext *context) {
  context->enableMultithreading();
}

extern "C" void mlirHsacoParseMlir(ParseRequest *request) {
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(
                                  request->bytes.ref(), request->name.ref()),
                              {});
  request->root =
      parseSourceFile<ModuleOp>(sources, request->context).release();
}

extern "C" void mlirHsacoRunPipeline(PipelineRequest *request) {
  static std::once_flag once;
  std::call_once(once, registerAllPasses);
  PassManager manager(request->operation->getName());
  std::string error;
  llvm::raw_string_ostream stream(error);
  if (failed(parsePassPipeline(request->pipeline.ref(), manager, stream)))
    emitError(request->operation->getLoc()) << error;
  else
    request->succeeded = succeeded(manager.run(request->operation));
}

extern "C" void mlirHsacoPrint(Operation *op, Sink<Text> sink) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream);
  sink(StringRef(text));
}
