// Changes that write a module's data layout into its IR.

#include "Bridge.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Its `getelementptr`s then count bytes.
extern "C" LLVMValueRef mlirHsacoFoldConstant(LLVMModuleRef module,
                                              LLVMValueRef constant) {
  return wrap(ConstantFoldConstant(unwrap<Constant>(constant),
                                   unwrap(module)->getDataLayout()));
}

/// The same address, from a `getelementptr` that counts bytes.
extern "C" LLVMValueRef mlirHsacoAddressInBytes(LLVMValueRef value) {
  auto *address = unwrap<GetElementPtrInst>(value);
  IRBuilder<> builder(address);
  Value *offset = emitGEPOffset(&builder, address->getDataLayout(), address);
  return wrap(builder.CreatePtrAdd(address->getPointerOperand(), offset, "",
                                   address->getNoWrapFlags()));
}

extern "C" void mlirHsacoSetAllocatedType(LLVMValueRef slot, LLVMTypeRef type) {
  unwrap<AllocaInst>(slot)->setAllocatedType(unwrap(type));
}

/// The variable takes the type of its new value.
extern "C" void mlirHsacoReplaceInitializer(LLVMValueRef variable,
                                            LLVMValueRef value) {
  unwrap<GlobalVariable>(variable)->replaceInitializer(unwrap<Constant>(value));
}
