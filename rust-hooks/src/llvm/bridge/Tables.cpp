// What LLVM's tables say about chips, features and intrinsics.

#include "Bridge.h"
#include "Version.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace mlir_hsaco;

namespace {
Triple hsaTriple() { return Triple("amdgcn-amd-amdhsa"); }

std::unique_ptr<MCSubtargetInfo> subtarget(StringRef chip, StringRef features) {
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(hsaTriple(), error);
  return std::unique_ptr<MCSubtargetInfo>(
      target->createMCSubtargetInfo(hsaTriple(), chip, features));
}
} // namespace

extern "C" void mlirHsacoListChips(Sink sink) {
  SmallVector<StringRef> names;
  AMDGPU::fillValidArchListAMDGCN(names);
  for (StringRef name : names)
    sink(name);
}

/// Gives `canonicalName` nothing if there is no such chip.
extern "C" ChipFacts mlirHsacoDescribeChip(Str name, Sink canonicalName) {
  AMDGPU::GPUKind kind = AMDGPU::parseArchAMDGCN(name.ref());
  if (kind == AMDGPU::GK_NONE)
    return {};
  canonicalName(AMDGPU::getArchNameAMDGCN(kind));
  AMDGPU::IsaVersion isa = AMDGPU::getIsaVersion(name.ref());
  unsigned attributes = AMDGPU::getArchAttrAMDGCN(kind);
  auto has = [&](unsigned attribute) { return (attributes & attribute) != 0; };
  return {isa.Major,
          isa.Minor,
          isa.Stepping,
          has(AMDGPU::FEATURE_WAVE32),
          has(AMDGPU::FEATURE_XNACK),
          has(AMDGPU::FEATURE_SRAMECC)};
}

extern "C" void mlirHsacoListFeatures(Sink sink) {
  for (const auto &feature : subtarget("", "")->getAllProcessorFeatures())
    sink(version::nameOf(feature));
}

extern "C" void mlirHsacoListEnabledFeatures(Str chip, Str features,
                                             Sink sink) {
  for (const auto &feature :
       subtarget(chip.ref(), features.ref())->getEnabledProcessorFeatures())
    sink(version::nameOf(feature));
}

/// The features that front ends record for a chip: its instruction set.
extern "C" void mlirHsacoListFrontEndFeatures(Str chip, Sink sink) {
  StringMap<bool> features;
  AMDGPU::fillAMDGPUFeatureMap(chip.ref(), hsaTriple(), features);
  for (const auto &feature : features)
    sink(feature.getKey());
}

extern "C" bool mlirHsacoIsTargetIntrinsic(unsigned id) {
  return Intrinsic::isTargetIntrinsic(id);
}

extern "C" void mlirHsacoIntrinsicBaseName(unsigned id, Sink sink) {
  sink(Intrinsic::getBaseName(id));
}
