// The types that cross the bridge. Each has a twin in src/mlir/, which
// documents it, and the build checks that their layouts agree.

#ifndef MLIR_HSACO_MLIR_BRIDGE_TYPES_H
#define MLIR_HSACO_MLIR_BRIDGE_TYPES_H

#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm-c/Types.h"
#include "llvm/ADT/StringRef.h"

namespace mlir {
class MLIRContext;
class Operation;
} // namespace mlir

namespace mlir_hsaco::mlir_bridge {

/// What `getAsOpaquePointer` gives.
using OpaqueAttribute = const void *;
using OpaqueLocation = const void *;
using OpaqueMlirType = const void *;
using OpaqueValue = const void *;

struct Text {
  const char *data;
  size_t size;

  Text(llvm::StringRef text = {}) : data(text.data()), size(text.size()) {}
  llvm::StringRef ref() const { return {data, size}; }
};

struct ErasedSink {
  void *state;
  void (*receive)(void *state, const void *item);
};

/// Hands items to the other language, which copies what it keeps.
template <typename Item> struct Sink {
  ErasedSink erased;

  void operator()(const Item &item) const {
    erased.receive(erased.state, &item);
  }

  template <typename Function> static Sink calling(Function &function) {
    auto receive = [](void *state, const void *item) {
      (*static_cast<Function *>(state))(*static_cast<const Item *>(item));
    };
    return {{&function, receive}};
  }
};

// Answers to queries.

struct CapturedDiagnostic {
  OpaqueLocation location;
  Text message;
  bool isError;
};

struct FilePosition {
  Text file;
  uint32_t line, column;
};

struct OtherOperation {
  Text name;
  OpaqueLocation firstUse;
  bool hasTranslation;
};

struct TypeUse {
  OpaqueMlirType ty;
  OpaqueLocation location;
};

struct RocdlTarget {
  int optLevel;
  Text triple, chip, features, abi;
};

struct LinkEntry {
  bool isPath;
  Text path;
};

struct Sizes {
  int64_t x, y, z;
};

struct Launch {
  mlir::Operation *operation;
  mlir::Operation *module;
  mlir::Operation *function;
  Text kernel;
  Sizes grid, block;
  int64_t dynamicLdsBytes;
  bool missesByValue;
  size_t byValueIndex;
  OpaqueMlirType misplaced;
};

struct SourceValue {
  OpaqueLocation location;
  OpaqueMlirType ty;
  bool isResult;
  size_t number;
  Text owner;
};

struct Kernel {
  mlir::Operation *operation;
  Text name;
  bool isLowered;
};

enum class TypeKind {
  Integer,
  Index,
  Float,
  Complex,
  Vector,
  ScalableVector,
  MemRef,
  UnrankedMemRef,
  Other
};

struct TypeFacts {
  TypeKind kind;
  uint32_t bits;
  OpaqueMlirType element;
  size_t rank;
  const int64_t *shape;
  const int64_t *layout;
  bool hasIdentityLayout;
  OpaqueAttribute memorySpace;
};

// Arguments.

struct Note {
  FilePosition position;
  Text message;
};

struct NamedInteger {
  Text name;
  uint32_t value;
};

struct ParseRequest {
  mlir::MLIRContext *context;
  Text name, bytes;
  bool allowsUnregistered;
  mlir::Operation *root;
};

struct CloneRequest {
  mlir::Operation *module;
  mlir::Operation *holder;
};

struct StockRequest {
  mlir::Operation *operation;
  Text name, options;
  bool succeeded;
};

struct TranslateRequest {
  mlir::Operation *module;
  const NamedInteger *launchSizes;
  size_t launchSizeCount;
  bool addsLineTables;
  LLVMContextRef llvmContext;
  LLVMModuleRef llvmModule;
};

struct FingerprintRequest {
  mlir::Operation *module;
  const Text *dialects;
  size_t dialectCount;
  bool hidesKernelNames, includesPositions;
  uint8_t *digest;
  bool isComplete;
};

struct NamedSignature {
  Text name;
  OpaqueAttribute signature;
};

struct Place {
  Text symbol;
  bool hasInstruction;
  size_t instruction;
  OpaqueLocation location;
};

struct LocateRequest {
  mlir::Operation *module;
  Place *places;
  size_t placeCount;
};

// Passes.

enum class OptionKind { Flag, Value, List };

struct OptionDeclaration {
  Text name, help;
  OptionKind kind;
};

struct OptionSetting {
  Text name, value;
};

struct PassStatistics {
  uint64_t cacheHits, cacheMisses, millisecondsSaved;
};

struct PassDefinition {
  const void *state;
  Text name, anchor, description;
  bool lowers;
  void (*listOptions)(const void *state, Sink<OptionDeclaration>);
  void (*listSettings)(const void *state, Sink<OptionSetting>);
  const void *(*configure)(const void *state, const OptionSetting *, size_t);
  bool (*run)(const void *state, mlir::Operation *, PassStatistics *);
  void (*release)(const void *state);
};

using PluginInfo = mlir::PassPluginLibraryInfo;
static_assert(MLIR_PLUGIN_API_VERSION == 1, "update src/mlir/plugin_info.rs");

} // namespace mlir_hsaco::mlir_bridge

#endif
