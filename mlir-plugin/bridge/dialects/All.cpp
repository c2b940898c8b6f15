// The dialects that text may use, with a shared MLIR.

#include "../Dialects.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"

void mlir_hsaco::mlir_bridge::registerForText(mlir::DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
}
