// Prints the names of the command-line options in the parts of LLVM that we
// use. In a static link, nothing else tells them from the host's own.

#include "llvm-c/BitWriter.h"
#include "llvm-c/IRReader.h"
#include "llvm-c/Linker.h"
#include "llvm-c/Target.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

/// The end of the program's own variables.
extern "C" char end;

// These bring in the rest.
[[gnu::used]] static const void *const entryPoints[] = {
    reinterpret_cast<void *>(LLVMInitializeAMDGPUAsmParser),
    reinterpret_cast<void *>(LLVMInitializeAMDGPUAsmPrinter),
    reinterpret_cast<void *>(LLVMInitializeAMDGPUTarget),
    reinterpret_cast<void *>(LLVMInitializeAMDGPUTargetMC),
    reinterpret_cast<void *>(LLVMLinkModules2),
    reinterpret_cast<void *>(LLVMParseIRInContext2),
    reinterpret_cast<void *>(LLVMRunPasses),
    reinterpret_cast<void *>(LLVMWriteBitcodeToMemoryBuffer)};

int main() {
  for (const auto &[name, option] : llvm::cl::getRegisteredOptions())
    // Some are made on demand, and are no part of a compilation: --help, say.
    if (reinterpret_cast<const char *>(option) < &end)
      llvm::outs() << name << "\n";
}
