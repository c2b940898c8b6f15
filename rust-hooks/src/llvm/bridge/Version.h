// All that the C++ side does differently for each version of LLVM.

#ifndef MLIR_HSACO_VERSION_H
#define MLIR_HSACO_VERSION_H

#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir_hsaco::version {
using Parsers = std::pair<std::unique_ptr<llvm::MCAsmParser>,
                          std::unique_ptr<llvm::MCTargetAsmParser>>;
}

#if LLVM_VERSION_MAJOR == 22
#include "llvm/TargetParser/TargetParser.h"

namespace mlir_hsaco::version {

inline llvm::StringRef nameOf(const llvm::SubtargetFeatureKV &feature) {
  return feature.Key;
}

inline bool matchIntrinsic(llvm::Intrinsic::ID id, llvm::FunctionType *type,
                           llvm::SmallVectorImpl<llvm::Type *> &overloads) {
  return llvm::Intrinsic::getIntrinsicSignature(id, type, overloads);
}

inline llvm::ConstantRange signedRangeOf(llvm::Value *value,
                                         const llvm::DataLayout &) {
  return llvm::computeConstantRange(value, /*ForSigned=*/true);
}

inline bool isDivergent(const llvm::UniformityInfo &uniformity,
                        const llvm::Value *value) {
  return uniformity.isDivergent(value);
}

inline std::unique_ptr<llvm::MCContext>
createContext(const llvm::TargetMachine &machine, llvm::SourceMgr &sources) {
  return std::make_unique<llvm::MCContext>(
      machine.getTargetTriple(), machine.getMCAsmInfo(),
      machine.getMCRegisterInfo(), machine.getMCSubtargetInfo(), &sources,
      &machine.Options.MCOptions);
}

inline Parsers createParsers(const llvm::TargetMachine &machine,
                             llvm::SourceMgr &sources,
                             llvm::MCStreamer &streamer) {
  llvm::MCAsmParser *parser = createMCAsmParser(
      sources, streamer.getContext(), streamer, *machine.getMCAsmInfo());
  return Parsers(parser,
                 machine.getTarget().createMCAsmParser(
                     *machine.getMCSubtargetInfo(), *parser,
                     *machine.getMCInstrInfo(), machine.Options.MCOptions));
}
} // namespace mlir_hsaco::version

#elif LLVM_VERSION_MAJOR == 23
#include "llvm/TargetParser/AMDGPUTargetParser.h"

namespace mlir_hsaco::version {

inline llvm::StringRef nameOf(const llvm::SubtargetFeatureKV &feature) {
  return feature.key();
}

inline llvm::StringRef nameOf(const llvm::SubtargetFeatureKV *feature) {
  return feature->key();
}

inline bool matchIntrinsic(llvm::Intrinsic::ID id, llvm::FunctionType *type,
                           llvm::SmallVectorImpl<llvm::Type *> &overloads) {
  return llvm::Intrinsic::isSignatureValid(id, type, overloads);
}

inline llvm::ConstantRange signedRangeOf(llvm::Value *value,
                                         const llvm::DataLayout &layout) {
  return llvm::computeConstantRange(value, /*ForSigned=*/true,
                                    llvm::SimplifyQuery(layout));
}

inline bool isDivergent(const llvm::UniformityInfo &uniformity,
                        const llvm::Value *value) {
  return uniformity.isDivergentAtDef(value);
}

inline std::unique_ptr<llvm::MCContext>
createContext(const llvm::TargetMachine &machine, llvm::SourceMgr &sources) {
  return std::make_unique<llvm::MCContext>(
      machine.getTargetTriple(), machine.getMCAsmInfo(),
      machine.getMCRegisterInfo(), machine.getMCSubtargetInfo(), &sources);
}

inline Parsers createParsers(const llvm::TargetMachine &machine,
                             llvm::SourceMgr &sources,
                             llvm::MCStreamer &streamer) {
  llvm::MCAsmParser *parser = createMCAsmParser(
      sources, streamer.getContext(), streamer, machine.getMCAsmInfo());
  return Parsers(parser, machine.getTarget().createMCAsmParser(
                             machine.getMCSubtargetInfo(), *parser,
                             *machine.getMCInstrInfo()));
}
} // namespace mlir_hsaco::version

#else
#error "CONTRIBUTING.md says how to add a version of LLVM"
#endif

#endif
