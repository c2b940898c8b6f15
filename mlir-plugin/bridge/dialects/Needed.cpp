// The dialects that text may use, with a static MLIR: those that we lower.

#include "../Dialects.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Target/LLVM/ROCDL/Target.h"

void mlir_hsaco::mlir_bridge::registerForText(mlir::DialectRegistry &registry) {
  registerLowering(registry);
  registry.insert<mlir::DLTIDialect, mlir::index::IndexDialect,
                  mlir::linalg::LinalgDialect>();
  mlir::ROCDL::registerROCDLTargetInterfaceExternalModels(registry);
}
