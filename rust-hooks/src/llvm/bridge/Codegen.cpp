#include "Bridge.h"
#include "Checkpoint.h"
#include "Detours.h"
#include "Listing.h"
#include "Vetoes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/PassInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// Takes the target's passes, and puts ours around them.
class PassList : public legacy::PassManager {
  /// These two are read only while the list is built.
  const Emit &request;
  Listing *listing;

public:
  PassList(const Emit &request, Listing *listing)
      : request(request), listing(listing) {}

  void add(Pass *pass) override {
    const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());
    StringRef name = info ? info->getPassArgument() : "";
    if (name == "loop-reduce")
      pass = new VetoedLoopPass(static_cast<LoopPass *>(pass),
                                request.reducedHint.ref());
    // One after a pass of another kind would split that one's group.
    bool getsCheckpoint = canStop() && pass->getPassKind() == PT_Function;
    for (const Veto &veto : ArrayRef(request.vetoes, request.vetoCount))
      if (name == veto.pass.ref())
        pass = new VetoedPass(static_cast<FunctionPass *>(pass), veto);
    // This is the first pass after selection.
    if (name == "si-fix-sgpr-copies")
      for (Detour detour : ArrayRef(request.detours, request.detourCount))
        PassManager::add(new DetourPass(detour));
    if (listing && pass->getPassName() == "AMDGPU Assembly Printer")
      std::exchange(listing, nullptr)
          ->addPasses(*this, static_cast<AsmPrinter *>(pass)->OutContext);
    PassManager::add(pass);
    if (getsCheckpoint)
      PassManager::add(new Checkpoint);
  }
};

/// The passes, and what they write to.
struct BackEnd {
  SmallVector<char, 0> bytes;
  raw_svector_ostream stream{bytes};
  PassList passes;
  /// The machine's, as building the passes has set them.
  TargetOptions options;

  BackEnd(const Emit &request, Listing *listing) : passes(request, listing) {
    TargetMachine &machine = unwrapMachine(request.machine);
    passes.add(new TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
    if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                    request.assembly
                                        ? CodeGenFileType::AssemblyFile
                                        : CodeGenFileType::ObjectFile))
      report_fatal_error("this LLVM cannot emit AMDGPU code");
    options = machine.Options;
  }
};
} // namespace

extern "C" void mlirHsacoEmit(Emit *request) {
  TargetMachine &machine = unwrapMachine(request->machine);
  // Code generation changes these, and the machine serves other modules later.
  TargetOptions options = machine.Options;
  machine.Options.MCOptions.AsmVerbose = request->assembly;
  SmallVector<char, 0> bytes, text;
  {
    std::optional<Listing> listing;
    if (request->listingMachine)
      listing.emplace(unwrapMachine(request->listingMachine), text);
    std::unique_ptr<BackEnd> backEnd(
        static_cast<BackEnd *>(std::exchange(request->passes, nullptr)));
    if (!backEnd)
      backEnd =
          std::make_unique<BackEnd>(*request, listing ? &*listing : nullptr);
    machine.Options = backEnd->options;
    backEnd->passes.run(*unwrap(request->module));
    bytes = std::move(backEnd->bytes);
    if (request->keepsPasses)
      request->passes = backEnd.release();
  }
  machine.Options = options;
  request->output = toBuffer({bytes.data(), bytes.size()});
  request->listing = toBuffer({text.data(), text.size()});
}

extern "C" void mlirHsacoDisposePasses(void *passes) {
  delete static_cast<BackEnd *>(passes);
}

extern "C" uint8_t mlirHsacoOptLevel(LLVMTargetMachineRef machine) {
  return static_cast<uint8_t>(unwrapMachine(machine).getOptLevel());
}

extern "C" void mlirHsacoSetOptLevel(LLVMTargetMachineRef machine, int level) {
  unwrapMachine(machine).setOptLevel(*CodeGenOpt::getLevel(level));
}

/// Covers all that a hook can set but the level. LLVM cannot compare options,
/// so this hashes the bytes that hold them.
extern "C" uint64_t mlirHsacoHashSettings(LLVMTargetMachineRef handle) {
  TargetMachine &machine = unwrapMachine(handle);
  CodeGenOptLevel level = machine.getOptLevel();
  machine.setOptLevel(CodeGenOptLevel::None);
  uint64_t hash = hash_value(
      StringRef(reinterpret_cast<const char *>(&machine), sizeof machine));
  machine.setOptLevel(level);
  return hash;
}

/// The kernels that run constructors and destructors walk `.init_array` and
/// `.fini_array`. By default the lists go in `.ctors` and `.dtors`.
extern "C" void mlirHsacoUseInitArray(LLVMTargetMachineRef machine) {
  unwrapMachine(machine).Options.UseInitArray = true;
}

/// Whether instruction selection has more than a library call for the math
/// intrinsic `llvm.NAME` on a scalar type.
extern "C" bool mlirHsacoLowersMath(LLVMTargetMachineRef machine,
                                    LLVMValueRef function, Str name,
                                    LLVMTypeRef scalar) {
  unsigned node = StringSwitch<unsigned>(name.ref())
                      .Case("sin", ISD::FSIN)
                      .Case("cos", ISD::FCOS)
                      .Case("tan", ISD::FTAN)
                      .Case("asin", ISD::FASIN)
                      .Case("acos", ISD::FACOS)
                      .Case("atan", ISD::FATAN)
                      .Case("atan2", ISD::FATAN2)
                      .Case("sinh", ISD::FSINH)
                      .Case("cosh", ISD::FCOSH)
                      .Case("tanh", ISD::FTANH)
                      .Case("pow", ISD::FPOW)
                      .Case("exp", ISD::FEXP)
                      .Case("exp2", ISD::FEXP2)
                      .Case("exp10", ISD::FEXP10)
                      .Case("log", ISD::FLOG)
                      .Case("log2", ISD::FLOG2)
                      .Case("log10", ISD::FLOG10)
                      .Default(ISD::DELETED_NODE);
  if (node == ISD::DELETED_NODE)
    return false;
  const TargetLowering &lowering =
      *unwrapMachine(machine)
           .getSubtargetImpl(*unwrap<Function>(function))
           ->getTargetLowering();
  MVT type = MVT::getVT(unwrap(scalar));
  // "Legal" is also what the table says where nobody has filled it in, and no
  // chip has a transcendental instruction for f64.
  if (type.getSizeInBits() > 32)
    return lowering.isOperationCustom(node, type);
  // Narrower types can be computed in f32.
  return lowering.isOperationLegalOrCustom(node, MVT::f32);
}
