// MLIR's own passes and patterns, by name. They do not come from the pass
// registry, which is the host's and may be empty.

#include "Bridge.h"
#include "Version.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToAMDGPU/ArithToAMDGPU.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/AsyncToLLVM/AsyncToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/GPUCommon/GPUCommonPass.h"
#include "mlir/Conversion/GPUCommon/GPUToLLVM.h"
#include "mlir/Conversion/GPUToROCDL/GPUToROCDLPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/AMDGPU/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Async/Passes.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::vector;
using namespace mlir_hsaco::mlir_bridge;

namespace {
const std::pair<StringRef, std::unique_ptr<Pass> (*)()> passes[] = {
    {"amdgpu-emulate-atomics", amdgpu::createAmdgpuEmulateAtomicsPass},
    {"amdgpu-resolve-strided-metadata",
     amdgpu::createAmdgpuResolveStridedMetadataPass},
    {"async-func-to-async-runtime", createAsyncFuncToAsyncRuntimePass},
    {"async-runtime-ref-counting", createAsyncRuntimeRefCountingPass},
    {"async-to-async-runtime", createAsyncToAsyncRuntimePass},
    {"convert-arith-to-amdgpu", createArithToAMDGPUConversionPass},
    {"convert-async-to-llvm", createConvertAsyncToLLVMPass},
    {"convert-complex-to-standard", createConvertComplexToStandardPass},
    {"convert-gpu-to-rocdl", createConvertGpuOpsToROCDLOps},
    {"convert-linalg-to-loops", createConvertLinalgToLoopsPass},
    {"convert-math-to-libm", createConvertMathToLibmPass},
    {"convert-scf-to-cf", createSCFToControlFlowPass},
    {"convert-vector-to-scf", [] { return createConvertVectorToSCFPass(); }},
    {"expand-realloc", memref::createExpandReallocPass},
    {"expand-strided-metadata", memref::createExpandStridedMetadataPass},
    {"gpu-kernel-outlining", createGpuKernelOutliningPass},
    {"gpu-launch-sink-index-computations",
     createGpuLaunchSinkIndexComputationsPass},
    {"gpu-to-llvm", createGpuToLLVMConversionPass},
    {"lower-affine", createLowerAffinePass},
    {"math-extend-to-supported-types", math::createMathExtendToSupportedTypes},
    {"memref-expand", memref::createExpandOpsPass},
    {"reconcile-unrealized-casts", createReconcileUnrealizedCastsPass},
    {"symbol-dce", [] { return createSymbolDCEPass(); }},
};

/// What convert-vector-to-llvm does before it converts. The conversion itself
/// knows neither the width of an index nor the GPU's address spaces.
void populateVectorPreparation(RewritePatternSet &set) {
  populateVectorToVectorCanonicalizationPatterns(set);
  populateVectorBitCastLoweringPatterns(set);
  populateVectorBroadcastLoweringPatterns(set);
  populateVectorContractLoweringPatterns(set, VectorContractLowering::Dot);
  populateVectorMaskOpLoweringPatterns(set);
  populateVectorShapeCastLoweringPatterns(set);
  populateVectorInterleaveLoweringPatterns(set);
  populateVectorTransposeLoweringPatterns(set,
                                          VectorTransposeLowering::EltWise);
  populateVectorTransferLoweringPatterns(set, /*maxTransferRank=*/1);
  populateVectorMaskMaterializationPatterns(set,
                                            /*force32BitVectorIndices=*/true);
  populateVectorInsertExtractStridedSliceTransforms(set);
  populateVectorStepLoweringPatterns(set);
  populateVectorRankReducingFMAPattern(set);
  populateVectorGatherLoweringPatterns(set);
  populateVectorFromElementsUnrollPatterns(set);
  populateVectorToElementsUnrollPatterns(set);
}

const std::pair<StringRef, void (*)(RewritePatternSet &)> patternSets[] = {
    {"arith-scaling", arith::populateExpandScalingExtTruncPatterns},
    {"vector-preparation", populateVectorPreparation},
    {"vector-mask", populateVectorMaskLoweringPatternsForSideEffectingOps},
    {"vector-multi-reduction", version::populateMultiReduction},
    {"vector-scan",
     [](RewritePatternSet &set) { populateVectorScanLoweringPatterns(set); }},
};
} // namespace

void mlir_hsaco::mlir_bridge::registerLowering(DialectRegistry &registry) {
  // A pass manager loads all that the registry has, so this is not all of
  // MLIR's. The nested passes may not load any while other threads run.
  for (auto [name, create] : passes)
    create()->getDependentDialects(registry);
  registry.insert<affine::AffineDialect, complex::ComplexDialect,
                  func::FuncDialect, math::MathDialect, scf::SCFDialect,
                  ub::UBDialect, vector::VectorDialect>();
  arith::registerConvertArithToLLVMInterface(registry);
  cf::registerConvertControlFlowToLLVMInterface(registry);
  gpu::registerConvertGpuToLLVMInterface(registry);
  index::registerConvertIndexToLLVMInterface(registry);
  registerConvertComplexToLLVMInterface(registry);
  registerConvertFuncToLLVMInterface(registry);
  registerConvertMathToLLVMInterface(registry);
  registerConvertMemRefToLLVMInterface(registry);
  ub::registerConvertUBToLLVMInterface(registry);
  vector::registerConvertVectorToLLVMInterface(registry);
}

/// Does not verify the result.
extern "C" void mlirHsacoRunStockPass(StockRequest *request) {
  for (auto [name, create] : passes) {
    if (name != request->name.ref())
      continue;
    std::unique_ptr<Pass> pass = create();
    auto refuse = [&](const Twine &reason) -> LogicalResult {
      return emitError(request->operation->getLoc(), reason);
    };
    if (failed(pass->initializeOptions(request->options.ref(), refuse)))
      return;
    PassManager manager(request->operation->getName());
    manager.enableVerifier(false);
    manager.addPass(std::move(pass));
    request->succeeded = succeeded(manager.run(request->operation));
  }
}

extern "C" void mlirHsacoApplyStockPatterns(StockRequest *request) {
  MLIRContext *context = request->operation->getContext();
  for (StringRef dialect : {"affine", "arith", "memref", "scf", "ub"})
    context->getOrLoadDialect(dialect);
  for (auto [name, populate] : patternSets) {
    if (name != request->name.ref())
      continue;
    RewritePatternSet patterns(context);
    populate(patterns);
    // What the patterns leave is reported later, at its operation.
    (void)applyPatternsGreedily(request->operation, std::move(patterns));
    request->succeeded = true;
  }
}

extern "C" void mlirHsacoVerifyOperation(StockRequest *request) {
  Operation *root = request->operation;
  if (!isa<gpu::GPUModuleOp>(root)) {
    request->succeeded = succeeded(verify(root));
    return;
  }
  // MLIR would hand the functions to its threads. One of those that waits for
  // them takes other work, which may in turn wait for this module.
  request->succeeded =
      llvm::all_of(root->getRegion(0).getOps(),
                   [](Operation &op) { return succeeded(verify(&op)); }) &&
      succeeded(verify(root, /*verifyRecursively=*/false));
}

/// A context can load no dialect while other threads use it.
extern "C" void mlirHsacoLoadLowering(MLIRContext *context) {
  DialectRegistry registry;
  registerLowering(registry);
  context->appendDialectRegistry(registry);
  for (StringRef name : version::dialectNames(registry))
    context->getOrLoadDialect(name);
}

/// Gives each loaded dialect that has patterns for the conversion to LLVM.
extern "C" void mlirHsacoListConvertibleDialects(MLIRContext *context,
                                                 Sink<Text> sink) {
  for (Dialect *dialect : context->getLoadedDialects())
    if (isa<ConvertToLLVMPatternInterface>(dialect))
      sink(dialect->getNamespace());
}
