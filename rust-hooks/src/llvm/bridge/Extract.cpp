// Copies some of a module's globals to a new module. Unlike `CloneModule`, it
// takes no time for the others, of which a library has thousands.

#include "Bridge.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace {
/// Only metadata can refer to a global that is not a member.
struct DropOthers final : ValueMaterializer {
  Value *materialize(Value *value) override {
    return isa<GlobalValue>(value) ? PoisonValue::get(value->getType())
                                   : nullptr;
  }
};

GlobalValue *declareLike(GlobalValue &global, Module &part) {
  auto like = [&](auto *copy) {
    copy->copyAttributesFrom(
        cast<std::remove_pointer_t<decltype(copy)>>(&global));
    return copy;
  };
  if (auto *function = dyn_cast<Function>(&global))
    return like(Function::Create(function->getFunctionType(),
                                 global.getLinkage(), global.getAddressSpace(),
                                 global.getName(), &part));
  if (auto *variable = dyn_cast<GlobalVariable>(&global))
    return like(new GlobalVariable(
        part, global.getValueType(), variable->isConstant(),
        global.getLinkage(), nullptr, global.getName(), nullptr,
        global.getThreadLocalMode(), global.getAddressSpace()));
  if (!isa<GlobalAlias>(global))
    report_fatal_error("AMDGPU has no ifuncs, and '" + global.getName() +
                       "' is one");
  return like(GlobalAlias::create(global.getValueType(),
                                  global.getAddressSpace(), global.getLinkage(),
                                  global.getName(), &part));
}

void define(GlobalValue &global, GlobalValue &copy, ValueToValueMapTy &copies,
            DropOthers &others) {
  ValueMapper mapper(copies, RF_None, nullptr, &others);
  if (auto *alias = dyn_cast<GlobalAlias>(&global))
    return cast<GlobalAlias>(copy).setAliasee(
        mapper.mapConstant(*alias->getAliasee()));
  if (const Comdat *comdat = global.getComdat()) {
    Comdat *own = copy.getParent()->getOrInsertComdat(comdat->getName());
    own->setSelectionKind(comdat->getSelectionKind());
    cast<GlobalObject>(copy).setComdat(own);
  }
  if (auto *variable = dyn_cast<GlobalVariable>(&global)) {
    auto &own = cast<GlobalVariable>(copy);
    if (variable->hasInitializer())
      own.setInitializer(mapper.mapConstant(*variable->getInitializer()));
    own.copyMetadata(variable, 0);
    mapper.remapGlobalObjectMetadata(own);
  } else if (!global.isDeclaration()) {
    auto &function = cast<Function>(global), &own = cast<Function>(copy);
    for (auto [from, to] : zip(function.args(), own.args())) {
      to.setName(from.getName());
      copies[&from] = &to;
    }
    SmallVector<ReturnInst *> returns;
    CloneFunctionInto(&own, &function, copies,
                      CloneFunctionChangeType::ClonedModule, returns, "",
                      nullptr, nullptr, &others);
  }
}
} // namespace

std::unique_ptr<Module> mlir_hsaco::extract(const Module &module,
                                            ArrayRef<LLVMValueRef> members,
                                            size_t definedCount) {
  // The metadata of a kernel has its arguments' names.
  LLVMContext &context = module.getContext();
  bool discardsNames = context.shouldDiscardValueNames();
  context.setDiscardValueNames(false);
  auto part = std::make_unique<Module>("", context);
  part->setDataLayout(module.getDataLayout());
  part->setTargetTriple(module.getTargetTriple());
  part->setModuleInlineAsm(module.getModuleInlineAsm());
  ValueToValueMapTy copies;
  DropOthers others;
  for (LLVMValueRef member : members)
    copies[unwrap(member)] = declareLike(*unwrap<GlobalValue>(member), *part);
  for (LLVMValueRef member : members.drop_front(definedCount))
    cast<GlobalValue>(copies[unwrap(member)])
        ->setLinkage(GlobalValue::ExternalLinkage);
  for (LLVMValueRef member : members.take_front(definedCount))
    define(*unwrap<GlobalValue>(member),
           *cast<GlobalValue>(copies[unwrap(member)]), copies, others);
  for (const NamedMDNode &list : module.named_metadata())
    for (const MDNode *node : list.operands())
      part->getOrInsertNamedMetadata(list.getName())
          ->addOperand(MapMetadata(node, copies, RF_None, nullptr, &others));
  context.setDiscardValueNames(discardsNames);
  return part;
}
