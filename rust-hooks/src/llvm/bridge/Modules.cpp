// Reading, writing, verifying and cutting whole modules.

#include "Bridge.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
/// Text that names no layout takes its implicit alignments from the target's.
std::optional<std::string> defaultLayout(StringRef, StringRef stated) {
  if (!stated.empty())
    return std::nullopt;
  return Triple("amdgcn-amd-amdhsa").computeDataLayout();
}

constexpr StringLiteral versionFlag = "amdhsa_code_object_version";

/// A library's flags and version stamps are not the code object's. Its code
/// object version stays until it is linked, so that it can be checked.
Expected<std::unique_ptr<Module>> openLibrary(MemoryBufferRef bitcode,
                                              LLVMContext &context) {
  auto library = getLazyBitcodeModule(bitcode, context);
  if (!library)
    return library;
  for (NamedMDNode &node : make_early_inc_range((*library)->named_metadata()))
    if (node.getName() == "llvm.ident" || node.getName().starts_with("opencl."))
      (*library)->eraseNamedMetadata(&node);
  if (NamedMDNode *flags = (*library)->getModuleFlagsMetadata()) {
    SmallVector<Module::ModuleFlagEntry> entries;
    (*library)->getModuleFlagsMetadata(entries);
    flags->clearOperands();
    for (const auto &[behavior, key, value] : entries)
      if (key->getString() == "Debug Info Version")
        (*library)->addModuleFlag(Module::Warning, key->getString(), value);
      else if (key->getString() == versionFlag)
        (*library)->addModuleFlag(Module::Error, versionFlag, value);
  }
  return library;
}

/// The reader's last step verifies a module that has current debug info, ahead
/// of our repairs and on standard error. Such a module needs no upgrade, so
/// that step is left out where LLVM has no assertion against it.
Expected<std::unique_ptr<Module>> readUnverified(MemoryBufferRef bitcode,
                                                 LLVMContext &context) {
  auto module = getLazyBitcodeModule(bitcode, context);
  if (!module)
    return module;
#ifdef NDEBUG
  if (getDebugMetadataVersionFromModule(**module) == DEBUG_METADATA_VERSION) {
    for (Function &function : **module)
      if (Error error = function.materialize())
        return error;
    (*module)->setMaterializer(nullptr);
  }
#endif
  if (Error error = (*module)->materializeAll())
    return error;
  return module;
}

Value *findCulprit(Function &function, StringRef complaint) {
  ModuleSlotTracker slots(function.getParent());
  for (Instruction &instruction : instructions(function)) {
    std::string text;
    raw_string_ostream stream(text);
    instruction.print(stream, slots);
    if (complaint.contains(text + "\n"))
      return &instruction;
  }
  return &function;
}
} // namespace

extern "C" void mlirHsacoParse(Parse *request) {
  LLVMContext &context = *unwrap(request->context);
  StringRef bytes = request->bytes.ref();
  if (isBitcode(bytes.bytes_begin(), bytes.bytes_end())) {
    MemoryBufferRef buffer(bytes, "");
    if (auto producer = expectedToOptional(getBitcodeProducerString(buffer)))
      request->producer = toBuffer(*producer);
    auto module = request->lazy ? openLibrary(buffer, context)
                                : readUnverified(buffer, context);
    if (module)
      request->module = wrap(module->release());
    else
      request->error = toBuffer(toString(module.takeError()));
    return;
  }
  // The lexer needs a terminator.
  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(bytes), {});
  SMDiagnostic error;
  auto module = std::make_unique<Module>("", context);
  if (!LLParser(sources.getMemoryBuffer(1)->getBuffer(), sources, error,
                module.get(), nullptr, context)
           .Run(/*UpgradeDebugInfo=*/false, defaultLayout)) {
    if (getDebugMetadataVersionFromModule(*module) != DEBUG_METADATA_VERSION)
      StripDebugInfo(*module);
    request->module = wrap(module.release());
  } else {
    request->error = toBuffer(error.getMessage());
    request->line = error.getLineNo();
    request->column = error.getColumnNo() + 1;
  }
}

extern "C" void mlirHsacoIdentify(Identify *request) {
  MemoryBufferRef buffer(request->bitcode.ref(), "");
  // This walks the blocks, and so finds a file that is cut off.
  if (expectedToOptional(getBitcodeModuleList(buffer)))
    if (auto producer = expectedToOptional(getBitcodeProducerString(buffer)))
      request->producer = toBuffer(*producer);
}

extern "C" void mlirHsacoMaterialize(LLVMValueRef global) {
  if (Error error = unwrap<GlobalValue>(global)->materialize())
    report_fatal_error(std::move(error));
}

/// Consumes the library.
extern "C" void mlirHsacoLink(Link *request) {
  std::unique_ptr<Module> library(unwrap(request->library));
  Module &module = *unwrap(request->module);
  library->setDataLayout(module.getDataLayout());
  library->setTargetTriple(module.getTargetTriple());
  if (Metadata *version = module.getModuleFlag(versionFlag))
    library->setModuleFlag(Module::Error, versionFlag, version);
  request->failed = Linker::linkModules(
      module, std::move(library),
      request->takesAll ? Linker::None : Linker::LinkOnlyNeeded);
}

extern "C" void mlirHsacoWrite(Write *request) {
  const Module *module = unwrap(request->module);
  std::unique_ptr<Module> part;
  if (request->memberCount) {
    part = extract(*module, {request->members, request->memberCount},
                   request->definedCount);
    module = part.get();
  }
  SmallVector<char, 0> bytes;
  if (request->format == Format::Text) {
    raw_svector_ostream stream(bytes);
    module->print(stream, nullptr);
  } else {
    // Not `WriteBitcodeToFile`, whose symbol table only linkers need.
    BitcodeWriter writer(bytes);
    writer.writeModule(*module, request->format == Format::ExactBitcode);
    writer.writeStrtab();
  }
  request->output = toBuffer({bytes.data(), bytes.size()});
}

extern "C" void mlirHsacoVerify(Verify *request) {
  Module &module = *unwrap(request->module);
  std::string complaint;
  raw_string_ostream stream(complaint);
  if (!verifyModule(module, &stream))
    return;
  for (Function &function : module) {
    std::string own;
    raw_string_ostream ownStream(own);
    if (!function.isDeclaration() && verifyFunction(function, &ownStream)) {
      request->culprit = wrap(findCulprit(function, own));
      complaint = own;
      break;
    }
  }
  request->error = toBuffer(complaint);
}

/// As the flag has it, such as 500. Zero if there is none.
extern "C" uint64_t mlirHsacoGetVersionFlag(LLVMModuleRef module) {
  // Not `getModuleFlag`, which relies on the flags being verified.
  if (const NamedMDNode *flags = unwrap(module)->getModuleFlagsMetadata())
    for (const MDNode *flag : flags->operands())
      if (flag->getNumOperands() == 3 && flag->getOperand(1) &&
          flag->getOperand(1).equalsStr(versionFlag))
        if (auto *value =
                mdconst::dyn_extract_or_null<ConstantInt>(flag->getOperand(2)))
          return value->getLimitedValue();
  return 0;
}

extern "C" void mlirHsacoRemoveDeadConstants(LLVMModuleRef module) {
  for (GlobalValue &global : unwrap(module)->global_values())
    global.removeDeadConstantUsers();
}

extern "C" void mlirHsacoSetVersionFlag(LLVMModuleRef module, unsigned value) {
  unwrap(module)->setModuleFlag(Module::Error, versionFlag, value);
}

extern "C" void mlirHsacoListPrintfFormats(LLVMModuleRef module, Sink sink) {
  if (auto *table = unwrap(module)->getNamedMetadata("llvm.printf.fmts"))
    for (const MDNode *entry : table->operands())
      for (const MDOperand &operand : entry->operands())
        if (auto *format = dyn_cast_or_null<MDString>(operand))
          sink(format->getString());
}
