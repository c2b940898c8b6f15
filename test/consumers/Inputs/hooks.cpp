// hooks ACTION: runs gpu-to-hsaco-binary on lowered.mlir with one kind of hook.

#include "mlir-hsaco/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

#include <stdexcept>

namespace {
struct Scripted : mlir_hsaco::Hooks {
  std::string action;

  llvm::Error optimizeLlvm(llvm::Module &module,
                           llvm::TargetMachine &machine) override {
    if (action == "fail")
      return llvm::createStringError("not today");
    if (action == "throw")
      throw std::runtime_error("thrown");
    if (action == "other") {
      llvm::Module other("other", module.getContext());
      return Hooks::optimizeLlvm(other, machine);
    }
    if (action == "attribute") {
      module.getFunction("sum_exp")->addFnAttr("amdgpu-waves-per-eu", "4,4");
      warnAt(*module.getFunction("sum_exp"),
             "on " + machine.getTargetCPU().str());
    }
    if (llvm::Error error = Hooks::optimizeLlvm(module, machine))
      return error;
    if (action == "machine")
      machine.setOptLevel(llvm::CodeGenOptLevel::None);
    return action == "level" ? setOptLevel(0) : llvm::Error::success();
  }
};

/// The other three hooks.
struct Thorough : mlir_hsaco::Hooks {
  std::string action;

  llvm::Error beforeLink(llvm::Module &module, llvm::TargetMachine &) override {
    llvm::errs() << "before link: "
                 << module.getFunction("__ocml_expm1_f32")->isDeclaration()
                 << "\n";
    return linkIr("@counter = addrspace(1) global i32 0");
  }

  llvm::Error afterOptimize(llvm::Module &module,
                            llvm::TargetMachine &) override {
    for (llvm::Instruction &instruction :
         llvm::instructions(module.getFunction("sum_exp")))
      if (llvm::isa<llvm::StoreInst>(instruction))
        (action == "all-refuse" ? errorAt : warnAt)(instruction, "a store");
    return llvm::Error::success();
  }

  llvm::Error onCodeObject(mlir_hsaco::CodeObject &object) override {
    if (action == "all-throw")
      throw std::runtime_error("late");
    if (object.isa().contains("counter:") &&
        object.llvmIr().contains("@counter"))
      object.warn(("listed for " + object.chip()).str(), "sum_exp");
    object.setBytes((object.bytes() + "signed").str());
    return llvm::Error::success();
  }
};

struct Counting : mlir_hsaco::Hooks {
  llvm::Error onCodeObject(mlir_hsaco::CodeObject &) override {
    llvm::errs() << "an object\n";
    return llvm::Error::success();
  }
};

/// Sets what only the hook's own target machine has.
struct Sectioning : mlir_hsaco::Hooks {
  llvm::Error beforeLink(llvm::Module &,
                         llvm::TargetMachine &machine) override {
    machine.Options.FunctionSections = true;
    return llvm::Error::success();
  }

  llvm::Error onCodeObject(mlir_hsaco::CodeObject &object) override {
    llvm::errs() << object.isa();
    return llvm::Error::success();
  }
};

std::shared_ptr<mlir_hsaco::Hooks> hooksFor(const std::string &action) {
  if (action == "none")
    return std::make_shared<mlir_hsaco::Hooks>();
  if (action == "count")
    return std::make_shared<Counting>();
  if (action == "sections")
    return std::make_shared<Sectioning>();
  auto scripted = std::make_shared<Scripted>();
  auto thorough = std::make_shared<Thorough>();
  scripted->action = thorough->action = action;
  if (llvm::StringRef(action).starts_with("all"))
    return thorough;
  return scripted;
}

void report(llvm::Error error) {
  llvm::errs() << "[" << toString(std::move(error)) << "]\n";
}
} // namespace

int main(int, char **argv) {
  auto hooks = hooksFor(argv[1]);
  if (llvm::StringRef(argv[1]) == "mistakes") {
    report(mlir_hsaco::createGpuToHsacoPass({{"chpi", "gfx942"}}).takeError());
    report(mlir_hsaco::registerPasses());
    report(mlir_hsaco::registerPasses());
    return 0;
  }

  mlir::MLIRContext context;
  mlir::registerAllDialects(context);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](mlir::Diagnostic &said) {
    llvm::errs() << said.getLocation() << ": " << said << "\n";
  });
  auto module = mlir::parseSourceFile<mlir::ModuleOp>("lowered.mlir", &context);
  mlir::PassManager manager(&context);
  manager.addPass(llvm::cantFail(mlir_hsaco::createGpuToHsacoBinaryPass(
      {{"chip", "gfx942"}, {"opt-level", "3"}}, std::move(hooks))));
  if (failed(manager.run(*module)))
    return 1;
  module->print(llvm::outs());
}
