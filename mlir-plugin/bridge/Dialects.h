// The sets of dialects that our contexts and passes need.

#ifndef MLIR_HSACO_MLIR_BRIDGE_DIALECTS_H
#define MLIR_HSACO_MLIR_BRIDGE_DIALECTS_H

namespace mlir {
class DialectRegistry;
}

namespace mlir_hsaco::mlir_bridge {

/// Adds the dialects and the translations that compiling needs.
void registerDependencies(mlir::DialectRegistry &registry);

/// Adds the dialects and the conversions that lowering needs.
void registerLowering(mlir::DialectRegistry &registry);

/// Adds the dialects that text and bytecode may use. The build takes one of the
/// files in dialects/.
void registerForText(mlir::DialectRegistry &registry);

} // namespace mlir_hsaco::mlir_bridge

#endif
