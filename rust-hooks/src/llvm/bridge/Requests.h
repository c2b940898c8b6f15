// The arguments and results of bridge calls. The build checks each against its
// twin in requests.rs.

#ifndef MLIR_HSACO_REQUESTS_H
#define MLIR_HSACO_REQUESTS_H

#include "support/Ffi.h"

#include "llvm-c/Disassembler.h"
#include "llvm-c/TargetMachine.h"

namespace mlir_hsaco {

struct RunPasses {
  /// Null to check the pipeline text alone.
  LLVMModuleRef module;
  LLVMTargetMachineRef machine;
  Str pipeline;
  /// If there are any, the pipeline is a function pipeline for these alone.
  const LLVMValueRef *functions;
  size_t functionCount;
  LLVMMemoryBufferRef error;
};

struct Parse {
  LLVMContextRef context;
  Str bytes;
  /// Read a library's bodies on demand. `bytes` must then outlive the module.
  bool lazy;
  LLVMModuleRef module;
  LLVMMemoryBufferRef error;
  int line, column;
  /// What bitcode says of its writer.
  LLVMMemoryBufferRef producer;
};

struct Link {
  LLVMModuleRef module, library;
  /// Otherwise, only what the module declares is taken.
  bool takesAll;
  bool failed;
};

enum class Format { Text, Bitcode, ExactBitcode };

struct Write {
  LLVMModuleRef module;
  Format format;
  /// If there are any, write these globals alone.
  const LLVMValueRef *members;
  size_t memberCount, definedCount;
  LLVMMemoryBufferRef output;
};

struct Verify {
  LLVMModuleRef module;
  LLVMMemoryBufferRef error;
  /// The instruction or function at fault, if one is.
  LLVMValueRef culprit;
};

struct Isolate {
  LLVMValueRef instruction;
  LLVMMemoryBufferRef bitcode;
};

struct ChipFacts {
  unsigned major, minor, stepping;
  bool wave32, xnack, sramecc;
};

/// back_end.rs says what the fields of these two mean.
struct Veto {
  Str pass, opcodes, pattern;
};

struct Detour {
  Str opcode, wholeClass, partClass;
};

struct Emit {
  LLVMModuleRef module;
  LLVMTargetMachineRef machine;
  /// If there is one, it prints the object file's text too.
  LLVMTargetMachineRef listingMachine;
  bool assembly;
  const Veto *vetoes;
  size_t vetoCount;
  const Detour *detours;
  size_t detourCount;
  Str reducedHint;
  bool keepsPasses;
  void *passes;
  LLVMMemoryBufferRef output, listing;
};

struct Assemble {
  LLVMTargetMachineRef machine;
  Str text;
  /// Null after an error.
  LLVMMemoryBufferRef output;
  LLVMMemoryBufferRef diagnostics;
};

struct Identify {
  Str bitcode;
  LLVMMemoryBufferRef producer;
};

struct Disassemble {
  LLVMDisasmContextRef disassembler;
  Str code;
  LLVMMemoryBufferRef text;
};

struct BitFacts {
  /// Which of the lowest 64 bits are zero.
  uint64_t zeros;
  unsigned width, leadingZeros, signBits, oneCount;
};

struct LoopFacts {
  void *parent;
  LLVMBasicBlockRef header;
  const void *blocks;
  size_t blockCount;
  bool isInnermost;
};

struct LoopEdges {
  LLVMBasicBlockRef preheader, latch, exit;
};

enum class ExpressionKind {
  Recurrence,
  Sum,
  Product,
  SignExtension,
  ZeroExtension,
  Truncation,
  Other
};

struct ExpressionFacts {
  ExpressionKind kind;
  unsigned bits;
  size_t operandCount;
  void *steppingLoop;
};

} // namespace mlir_hsaco

#endif
