// example [OPTION...] program.mlir: a compiler that has its own MLIR, lld and
// options.

#include "mlir-hsaco/Passes.h"

#include "lld/Common/Driver.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/CommandLine.h"

LLD_HAS_DRIVER(elf)

using namespace mlir;

static llvm::cl::opt<std::string> input(llvm::cl::Positional);
static llvm::cl::list<std::string> tags("tag");

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, gpu::GPUDialect, math::MathDialect,
                      memref::MemRefDialect, scf::SCFDialect>();
  auto module = parseSourceFile<ModuleOp>(input, &context);
  PassManager manager(&context);
  llvm::ExitOnError check("error: ");
  check(mlir_hsaco::registerPasses());
  manager.addPass(check(mlir_hsaco::createGpuLowerToHsacoPass(
      {{"chip", "gfx942"}, {"opt-level", "3"}})));
  if (!module || failed(manager.run(*module)))
    return 1;
  module->print(llvm::outs());
  return lld::lldMain({"ld.lld", "--version"}, llvm::errs(), llvm::errs(),
                      {{lld::Gnu, &lld::elf::link}})
      .retCode;
}
