// Small operations on functions and instructions.

#include "Bridge.h"
#include "Version.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
bool staysInProbe(const Value *operand) {
  return isa<ConstantData, ConstantVector, InlineAsm, MetadataAsValue>(operand);
}
} // namespace

/// Null for a name of an intrinsic that LLVM lacks, or has with another type.
extern "C" LLVMValueRef mlirHsacoDeclareFunction(LLVMModuleRef module, Str name,
                                                 LLVMTypeRef type) {
  auto *signature = unwrap<FunctionType>(type);
  if (name.ref().starts_with("llvm.")) {
    Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name.ref());
    SmallVector<Type *> overloads;
    if (!id || !version::matchIntrinsic(id, signature, overloads))
      return nullptr;
    return wrap(
        Intrinsic::getOrInsertDeclaration(unwrap(module), id, overloads));
  }
  return wrap(Function::Create(signature, GlobalValue::ExternalLinkage,
                               name.ref(), unwrap(module)));
}

extern "C" bool mlirHsacoIsFixedMetadataKind(Str name) {
#define LLVM_FIXED_MD_KIND(ID, NAME, NUMBER)                                   \
  if (name.ref() == NAME)                                                      \
    return true;
#include "llvm/IR/FixedMetadataKinds.def"
  return false;
}

extern "C" const char *mlirHsacoOpcodeName(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->getOpcodeName();
}

extern "C" void mlirHsacoSetCallee(LLVMValueRef call, LLVMValueRef callee) {
  unwrap<CallBase>(call)->setCalledFunction(unwrap<Function>(callee));
}

/// `LLVMSetFastMathFlags` can only add flags.
extern "C" void mlirHsacoReplaceFastMathFlags(LLVMValueRef instruction,
                                              LLVMFastMathFlags flags) {
  unwrap<Instruction>(instruction)->copyFastMathFlags(FastMathFlags());
  LLVMSetFastMathFlags(instruction, flags);
}

/// Says what is wrong with inline assembly's constraints. Only LLVM's text
/// parser checks them, and the back end crashes.
extern "C" void mlirHsacoCheckConstraints(LLVMValueRef value, Sink sink) {
  auto *assembly = unwrap<InlineAsm>(value);
  if (Error error = InlineAsm::verify(assembly->getFunctionType(),
                                      assembly->getConstraintString()))
    sink(toString(std::move(error)));
}

extern "C" void mlirHsacoLimitAlignment(LLVMValueRef value, unsigned bytes) {
  if (auto *copy = dyn_cast<MemTransferInst>(unwrap(value))) {
    copy->setDestAlignment(
        std::min(copy->getDestAlign().valueOrOne(), Align(bytes)));
    copy->setSourceAlignment(
        std::min(copy->getSourceAlign().valueOrOne(), Align(bytes)));
  } else {
    LLVMSetAlignment(value, std::min(LLVMGetAlignment(value), bytes));
  }
}

extern "C" bool mlirHsacoIsValidCast(LLVMOpcode opcode, LLVMValueRef value,
                                     LLVMTypeRef type) {
  switch (opcode) {
#define HANDLE_CAST_INST(NUMBER, NAME, CLASS)                                  \
  case LLVM##NAME:                                                             \
    return CastInst::castIsValid(Instruction::NAME, unwrap(value),             \
                                 unwrap(type));
#include "llvm/IR/Instruction.def"
  default:
    return false;
  }
}

extern "C" bool mlirHsacoIsScalable(LLVMTypeRef type) {
  return unwrap(type)->isScalableTy();
}

extern "C" bool mlirHsacoHasAddressTaken(LLVMValueRef function) {
  return unwrap<Function>(function)->hasAddressTaken(
      nullptr, /*IgnoreCallbackUses=*/false, /*IgnoreAssumeLikeCalls=*/true,
      /*IgnoreLLVMUsed=*/true);
}

/// The function takes the alias's name and uses.
extern "C" void mlirHsacoReplaceAlias(LLVMValueRef alias,
                                      LLVMValueRef function) {
  unwrap(function)->takeName(unwrap(alias));
  unwrap(alias)->replaceAllUsesWith(unwrap(function));
  unwrap<GlobalAlias>(alias)->eraseFromParent();
}

extern "C" void mlirHsacoDeleteBody(LLVMValueRef function) {
  unwrap<Function>(function)->deleteBody();
}

/// The pointer that `pointer` is a constant number of bytes past.
extern "C" LLVMValueRef mlirHsacoStripConstantOffset(LLVMModuleRef module,
                                                     LLVMValueRef pointer,
                                                     int64_t *offset) {
  const DataLayout &layout = unwrap(module)->getDataLayout();
  APInt bytes(layout.getIndexTypeSizeInBits(unwrap(pointer)->getType()), 0);
  Value *base = unwrap(pointer)->stripAndAccumulateConstantOffsets(
      layout, bytes, /*AllowNonInbounds=*/true);
  *offset = bytes.getSExtValue();
  return wrap(base);
}

/// The least and the most bytes that a `getelementptr` may add.
extern "C" void mlirHsacoStepRange(LLVMModuleRef module, LLVMValueRef value,
                                   int64_t *least, int64_t *most) {
  const DataLayout &layout = unwrap(module)->getDataLayout();
  auto *address = unwrap<GEPOperator>(value);
  unsigned bits = layout.getIndexSizeInBits(address->getPointerAddressSpace());
  SmallMapVector<Value *, APInt, 4> scales;
  APInt constant(bits, 0);
  ConstantRange steps = ConstantRange::getFull(bits);
  if (address->collectOffset(layout, bits, scales, constant))
    steps = constant;
  for (auto &[index, scale] : scales) {
    auto known = ConstantRange::fromKnownBits(computeKnownBits(index, layout),
                                              /*IsSigned=*/true);
    ConstantRange values =
        known.intersectWith(version::signedRangeOf(index, layout));
    steps = steps.add(values.sextOrTrunc(bits).multiply(scale));
  }
  steps = steps.sextOrTrunc(64);
  *least = steps.getSignedMin().getSExtValue();
  *most = steps.getSignedMax().getSExtValue();
}

/// Turns constant expressions that hold `constant` into instructions.
extern "C" void mlirHsacoExpandConstantUsers(LLVMValueRef constant) {
  convertUsersOfConstantsToInstructions(unwrap<Constant>(constant));
}

/// Moves a function's name, body and uses to a new one of another type. The
/// body still uses the old function's arguments.
extern "C" LLVMValueRef mlirHsacoRetypeFunction(LLVMValueRef function,
                                                LLVMTypeRef type) {
  Function &old = *unwrap<Function>(function);
  Function *fresh = Function::Create(unwrap<FunctionType>(type),
                                     old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), fresh);
  fresh->copyAttributesFrom(&old);
  fresh->setComdat(old.getComdat());
  fresh->copyMetadata(&old, 0);
  fresh->takeName(&old);
  fresh->splice(fresh->begin(), &old);
  for (auto [from, to] : zip(old.args(), fresh->args()))
    to.takeName(&from);
  old.clearMetadata();
  old.replaceAllUsesWith(fresh);
  return wrap(fresh);
}

/// Writes a module whose one kernel does the instruction on its arguments.
/// There is no bitcode for an instruction that cannot stand alone.
extern "C" void mlirHsacoIsolate(Isolate *request) {
  Instruction &original = *unwrap<Instruction>(request->instruction);
  auto *call = dyn_cast<CallInst>(&original);
  Function *callee = call ? call->getCalledFunction() : nullptr;
  SmallVector<Type *> parameters;
  SmallVector<unsigned> positions;
  for (Use &operand : original.operands()) {
    if (staysInProbe(operand) || operand == callee)
      continue;
    if (!operand->getType()->isSized())
      return;
    parameters.push_back(operand->getType());
    positions.push_back(operand.getOperandNo());
  }

  LLVMContext &context = original.getContext();
  IRBuilder<> builder(context);
  parameters.push_back(builder.getPtrTy(1));
  Module module("", context);
  module.setDataLayout(original.getDataLayout());
  module.setTargetTriple(original.getModule()->getTargetTriple());
  Function *kernel = Function::Create(
      FunctionType::get(builder.getVoidTy(), parameters, false),
      GlobalValue::ExternalLinkage, "probe", module);
  kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
  builder.SetInsertPoint(BasicBlock::Create(context, "", kernel));

  Instruction *copy = builder.Insert(original.clone());
  copy->dropUnknownNonDebugMetadata();
  copy->setDebugLoc({});
  for (auto [index, position] : enumerate(positions))
    copy->setOperand(position, kernel->getArg(index));
  if (callee)
    cast<CallInst>(copy)->setCalledFunction(module.getOrInsertFunction(
        callee->getName(), callee->getFunctionType()));
  if (copy->getType()->isSized())
    builder.CreateStore(copy, kernel->getArg(positions.size()));
  builder.CreateRetVoid();

  SmallVector<char, 0> bytes;
  raw_svector_ostream stream(bytes);
  WriteBitcodeToFile(module, stream);
  request->bitcode = toBuffer({bytes.data(), bytes.size()});
}
