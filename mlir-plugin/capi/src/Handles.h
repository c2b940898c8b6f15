// What the build checks handles.rs against.

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
