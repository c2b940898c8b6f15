// Prints the features that clang's builtin for each AMDGPU intrinsic needs, as
// rust-hooks/src/llvm/intrinsics-N.txt has them.

#include "clang/Basic/Builtins.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <map>

using namespace llvm;

template <typename Visit> static void forEachBuiltin(Visit visit) {
#if __has_include("clang/Basic/BuiltinsAMDGPU.def")
#define BUILTIN(NAME, TYPE, ATTRIBUTES)
#define TARGET_BUILTIN(NAME, TYPE, ATTRIBUTES, FEATURES) visit(#NAME, FEATURES);
#include "clang/Basic/BuiltinsAMDGPU.def"
#else
  using namespace clang;
#define GET_BUILTIN_STR_TABLE
#include "clang/Basic/BuiltinsAMDGPU.inc"
#undef GET_BUILTIN_STR_TABLE
  static constexpr Builtin::Info builtins[] = {
#define GET_BUILTIN_INFOS
#include "clang/Basic/BuiltinsAMDGPU.inc"
  };
  for (const Builtin::Info &builtin : builtins)
    visit(BuiltinStrings[builtin.Offsets.Name],
          BuiltinStrings[builtin.Offsets.Features]);
#endif
}

int main() {
  // LLVM names no builtin for an overloaded intrinsic, but the two are spelt
  // alike.
  std::map<std::string, Intrinsic::ID> bySpelling;
  for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; ++id) {
    std::string name =
        "__builtin_" + Intrinsic::getBaseName(id).substr(5).str();
    std::replace(name.begin(), name.end(), '.', '_');
    bySpelling[name] = id;
  }
  std::map<StringRef, StringRef> needs;
  forEachBuiltin([&](StringRef name, StringRef features) {
    Intrinsic::ID id = Intrinsic::getIntrinsicForClangBuiltin("amdgcn", name);
    if (!id)
      id = bySpelling[name.str()];
    if (id && !features.empty())
      needs[Intrinsic::getBaseName(id).substr(strlen("llvm.amdgcn."))] =
          features;
  });
  std::map<StringRef, std::vector<StringRef>> rows;
  for (auto [name, features] : needs)
    rows[features].push_back(name);

  outs() << "# The features that each llvm.amdgcn intrinsic needs.\n"
            "# test/diagnostics/intrinsic-table.test makes this file.";
  for (auto &[features, names] : rows) {
    size_t width = 100;
    for (StringRef name : names) {
      if (width + name.size() >= 100) {
        outs() << "\n" << features << ":";
        width = features.size() + 1;
      }
      outs() << " " << name;
      width += name.size() + 1;
    }
  }
  outs() << "\n";
}
