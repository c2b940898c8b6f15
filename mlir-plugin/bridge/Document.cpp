// MLIR text or bytecode, in a context of its own.

#include "Bridge.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

extern "C" MLIRContext *mlirHsacoCreateMlirContext() {
  DialectRegistry registry;
  registerForText(registry);
  registerDependencies(registry);
  // Threads wait until after parsing, so that the guard covers all of that.
  return new MLIRContext(registry, MLIRContext::Threading::DISABLED);
}

extern "C" void mlirHsacoDestroyMlirContext(MLIRContext *context) {
  delete context;
}

extern "C" void mlirHsacoSetThreading(MLIRContext *context, bool isOn) {
  context->enableMultithreading(isOn);
}

extern "C" void mlirHsacoParseMlir(ParseRequest *request) {
  request->context->allowUnregisteredDialects(request->allowsUnregistered);
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(
                                  request->bytes.ref(), request->name.ref()),
                              {});
  request->root =
      parseSourceFile<ModuleOp>(sources, request->context).release();
}

extern "C" void mlirHsacoPrint(Operation *op, Sink<Text> sink) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream);
  sink(StringRef(text));
}
