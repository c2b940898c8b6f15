#include "Bridge.h"
#include "host/Guard.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
Error run(const RunPasses &request) {
  // Skipping what is left frees all that the passes hold.
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef, const Any &) { return !shouldStop(); });
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  // This registers the target's callbacks. Parsing `default<On>` then tunes
  // unrolling and vectorising as it does in `opt`.
  PassBuilder builder(&unwrapMachine(request.machine), {}, std::nullopt,
                      canStop() ? &callbacks : nullptr);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  if (request.functionCount) {
    FunctionPassManager passes;
    if (Error error = builder.parsePassPipeline(passes, request.pipeline.ref()))
      return error;
    for (auto function : ArrayRef(request.functions, request.functionCount))
      passes.run(*unwrap<Function>(function), functions);
    return Error::success();
  }
  ModulePassManager passes;
  if (Error error = builder.parsePassPipeline(passes, request.pipeline.ref()))
    return error;
  if (request.module)
    passes.run(*unwrap(request.module), modules);
  return Error::success();
}
} // namespace

extern "C" void mlirHsacoRunPasses(RunPasses *request) {
  if (Error error = run(*request))
    request->error = toBuffer(toString(std::move(error)));
}
