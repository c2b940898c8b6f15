// The bridge gives Rust what it needs of MLIR. src/mlir/bridge/ declares its
// functions and mirrors Types.h. What needs MLIR's C++ types is decided here
// too: which stock passes and patterns there are (Stock.cpp), and how a module
// is adjusted on its way to LLVM IR (Translate.cpp).
//
// Never ask for a trait here (`hasTrait`, `m_Constant`): a trait's identity is
// its name as the compiler spells it, and MLIR's compiler may not be ours.

#ifndef MLIR_HSACO_MLIR_BRIDGE_H
#define MLIR_HSACO_MLIR_BRIDGE_H

#include "Dialects.h"
#include "Types.h"

#include "mlir/IR/Diagnostics.h"

namespace mlir_hsaco::mlir_bridge {

/// Whatever part of the bridge a program links needs the symbol of the stub
/// that build.rs locates MLIR with.
[[gnu::used, gnu::retain]] static mlir::InFlightDiagnostic (*const keepStub)(
    mlir::Location) = mlir::emitError;

/// Gives a debug scope to each function of a `gpu.module` that has none, so
/// that translation keeps its operations' lines.
void addLineTables(mlir::Operation *module);

/// The first position in it, which for a call site is the callee's.
mlir::FileLineColLoc findPosition(mlir::Location location);

/// Whether it is a function of any dialect that is marked as a kernel.
bool isKernel(mlir::Operation *op);

} // namespace mlir_hsaco::mlir_bridge

#endif
