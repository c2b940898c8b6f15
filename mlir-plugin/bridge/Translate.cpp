// From a gpu.module to LLVM IR, and from an LLVM instruction back.

#include "Bridge.h"
#include "Memo.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/ROCDL/ROCDLToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir_hsaco::mlir_bridge;

namespace {
constexpr StringLiteral layoutName = "llvm.data_layout";
/// The most work-items that a kernel is known to be launched with.
constexpr StringLiteral launchSizeName = "mlir-hsaco-launch-size";

/// Translation folds sizes and offsets, so it needs the target's layout.
bool lacksLayout(Operation *op) {
  auto layout = op->getAttrOfType<StringAttr>(layoutName);
  return !layout || layout.empty();
}

/// It splits repeated successors and rewrites debug expressions in place.
bool translationWouldChange(Operation *root) {
  auto check = [](Operation *op) {
    SmallPtrSet<Block *, 4> successors;
    for (Block *successor : op->getSuccessors())
      if (successor->getNumArguments() && !successors.insert(successor).second)
        return WalkResult::interrupt();
    auto global = dyn_cast<LLVM::GlobalOp>(op);
    if (isa<LLVM::DbgValueOp, LLVM::DbgDeclareOp>(op) ||
        (global && global.getDbgExprs()))
      return WalkResult::interrupt();
    return WalkResult::advance();
  };
  return root->walk(check).wasInterrupted();
}

OwningOpRef<Operation *> copyWithLayout(Operation *op) {
  OwningOpRef<Operation *> copy = op->clone();
  if (lacksLayout(op))
    copy->setAttr(
        layoutName,
        StringAttr::get(op->getContext(),
                        llvm::Triple("amdgcn-amd-amdhsa").computeDataLayout()));
  return copy;
}

bool passesThrough(LLVM::LLVMFuncOp function, StringRef name) {
  return function.getPassthrough() &&
         llvm::any_of(*function.getPassthrough(), [&](Attribute entry) {
           auto pair = dyn_cast<ArrayAttr>(entry);
           auto key =
               dyn_cast<StringAttr>(pair && !pair.empty() ? pair[0] : entry);
           return key && key == name;
         });
}

/// Carries over what MLIR knows of a kernel and its translation loses: that it
/// is one, its block size, and which of its attributes are mere defaults.
void describeKernel(LLVM::LLVMFuncOp function, llvm::Function &kernel) {
  kernel.setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
  kernel.addFnAttr(launchSizeName, "1");
  constexpr StringLiteral flatSize = "amdgpu-flat-work-group-size";
  if (!function->hasAttr("rocdl.flat_work_group_size") &&
      !function->hasAttr("rocdl.max_flat_work_group_size") &&
      !passesThrough(function, flatSize))
    kernel.removeFnAttr(flatSize);

  constexpr StringLiteral uniform = "uniform-work-group-size";
  if (auto stated =
          function->getAttrOfType<BoolAttr>("rocdl.uniform_work_group_size")) {
    kernel.addFnAttr(uniform, stated.getValue() ? "true" : "false");
  } else if (!passesThrough(function, uniform)) {
    kernel.removeFnAttr(uniform);
    kernel.addFnAttr("mlir-hsaco-uniform-by-default");
  }

  auto known =
      function->getAttrOfType<DenseI32ArrayAttr>("gpu.known_block_size");
  if (known && !kernel.hasMetadata("reqd_work_group_size")) {
    SmallVector<llvm::Metadata *> sizes;
    for (int32_t size : known.asArrayRef())
      sizes.push_back(
          llvm::ConstantAsMetadata::get(llvm::ConstantInt::getSigned(
              llvm::Type::getInt32Ty(kernel.getContext()), size)));
    kernel.setMetadata("reqd_work_group_size",
                       llvm::MDNode::get(kernel.getContext(), sizes));
  }
}

/// Where these are no longer attributes of `llvm.func`, translation drops them.
void keepDenormalModes(LLVM::LLVMFuncOp function, llvm::Module &module) {
  for (auto [from, to] : {std::pair{"denormal_fp_math", "denormal-fp-math"},
                          {"denormal_fp_math_f32", "denormal-fp-math-f32"}})
    if (auto mode =
            dyn_cast_or_null<StringAttr>(function->getDiscardableAttr(from)))
      if (llvm::Function *translated = module.getFunction(function.getName()))
        translated->addFnAttr(to, mode.getValue());
}

std::unique_ptr<llvm::Module> translate(Operation *op,
                                        llvm::LLVMContext &context) {
  // Our own repairs come before the verifier.
  return translateModuleToLLVMIR(op, context, "", /*disableVerification=*/true);
}

void setIfKnown(Place &place, Location location) {
  if (!isa<UnknownLoc>(location))
    place.location = location.getAsOpaquePointer();
}

/// Translates a copy whose operations have their positions as line numbers.
void locateInstructions(Operation *op, MutableArrayRef<Place> places) {
  OwningOpRef<Operation *> copy = copyWithLayout(op);
  MLIRContext *context = op->getContext();
  SmallVector<Location> originals;
  for (auto function : copy.get()->getRegion(0).getOps<LLVM::LLVMFuncOp>()) {
    function.getBody().walk([&](Operation *inner) {
      originals.push_back(inner->getLoc());
      inner->setLoc(FileLineColLoc::get(context, "", originals.size(), 1));
    });
    function->setLoc(FileLineColLoc::get(context, "", 0, 0));
  }
  addLineTables(*copy);

  llvm::LLVMContext llvmContext;
  auto module = translate(*copy, llvmContext);
  if (!module)
    return;
  llvm::StringMap<SmallVector<unsigned>> lines;
  for (llvm::Function &function : *module) {
    SmallVector<unsigned> &own = lines[function.getName()];
    for (llvm::Instruction &instruction : llvm::instructions(function))
      own.push_back(
          instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0);
  }
  for (Place &place : places)
    if (ArrayRef<unsigned> own = lines[place.symbol.ref()];
        place.hasInstruction && place.instruction < own.size() &&
        own[place.instruction] - 1 < originals.size())
      setIfKnown(place, originals[own[place.instruction] - 1]);
}
} // namespace

void mlir_hsaco::mlir_bridge::registerDependencies(DialectRegistry &registry) {
  registerBuiltinDialectTranslation(registry);
  registerGPUDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerROCDLDialectTranslation(registry);
  registry.addExtension(+[](MLIRContext *, BuiltinDialect *dialect) {
    dialect->addInterfaces<Memo>();
  });
}

/// For a context that no pass manager has prepared.
extern "C" void mlirHsacoPrepareContext(MLIRContext *context) {
  auto isReady = [&](StringRef name) {
    return isa_and_present<LLVMTranslationDialectInterface>(
        context->getLoadedDialect(name));
  };
  if (isReady("gpu") && isReady("llvm") && isReady("rocdl"))
    return;
  DialectRegistry registry;
  registerDependencies(registry);
  context->appendDialectRegistry(registry);
  context
      ->loadDialect<gpu::GPUDialect, LLVM::LLVMDialect, ROCDL::ROCDLDialect>();
}

extern "C" void mlirHsacoTranslate(TranslateRequest *request) {
  Operation *op = request->module;
  OwningOpRef<Operation *> copy;
  if (request->addsLineTables || lacksLayout(op) || translationWouldChange(op))
    copy = copyWithLayout(op);
  if (request->addsLineTables)
    addLineTables(*copy);
  auto module =
      translate(copy ? *copy : op, *llvm::unwrap(request->llvmContext));
  if (!module)
    return;
  for (auto function : op->getRegion(0).getOps<LLVM::LLVMFuncOp>()) {
    keepDenormalModes(function, *module);
    if (function->hasAttr("gpu.kernel") || function->hasAttr("rocdl.kernel"))
      if (llvm::Function *kernel = module->getFunction(function.getName()))
        describeKernel(function, *kernel);
  }
  for (auto [name, size] :
       ArrayRef(request->launchSizes, request->launchSizeCount))
    if (llvm::Function *kernel = module->getFunction(name.ref()))
      kernel->addFnAttr(launchSizeName, std::to_string(size));
  request->llvmModule = llvm::wrap(module.release());
}

/// Leaves a location null if it finds none that is known.
extern "C" void mlirHsacoLocate(LocateRequest *request) {
  MutableArrayRef places(request->places, request->placeCount);
  llvm::StringMap<Operation *> symbols;
  for (Operation &op : request->module->getRegion(0).getOps())
    if (auto name = op.getAttrOfType<StringAttr>("sym_name"))
      symbols.try_emplace(name.getValue(), &op);
  for (Place &place : places)
    if (Operation *op = symbols.lookup(place.symbol.ref()))
      setIfKnown(place, op->getLoc());
  if (llvm::any_of(places, [](Place &place) { return place.hasInstruction; }))
    locateInstructions(request->module, places);
}
