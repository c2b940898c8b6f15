/* The C API of mlir-hsaco, for a host that shares its MLIR and LLVM with us. It
 * adds their handles, and the passes, to compiler.h. */

#ifndef MLIR_HSACO_H
#define MLIR_HSACO_H

#include "mlir-hsaco/compiler.h"

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "llvm-c/TargetMachine.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The job's own objects, for a hook to work on. The module is NULL once LLVM
 * has crashed in an earlier call on this job, and `mlirHsacoJobSetIr` replaces
 * it. */
LLVMModuleRef mlirHsacoJobModule(MlirHsacoJob *job);
LLVMTargetMachineRef mlirHsacoJobTargetMachine(MlirHsacoJob *job);
/* `mlirHsacoJobEmit`, at an instruction, a function or a variable of that
 * module. */
void mlirHsacoJobEmitAtValue(MlirHsacoJob *job, MlirHsacoSeverity severity,
                             const char *message, LLVMValueRef value);

/* Each lowered `gpu.module` at or under an operation, which stays as it is. */
MlirHsacoError *mlirHsacoCompileOperation(const MlirHsacoCompiler *compiler,
                                          MlirOperation operation,
                                          MlirHsacoResult **result);

/* Passes, for a pass manager to own. */

/* Fails if the caller has another copy of MLIR than this library uses. Creating
 * a pass then prints this error and gives a null `ptr`, and registering fails.
 */
MlirHsacoError *mlirHsacoCheckHostMlir(void);

/* `gpu-to-hsaco`, to nest under `gpu.module`. */
MlirPass mlirHsacoCreateGpuToHsacoPass(const MlirHsacoOptions *options);
/* `gpu-to-hsaco-binary`, for a `builtin.module`. */
MlirPass mlirHsacoCreateGpuToHsacoBinaryPass(const MlirHsacoOptions *options);
/* `gpu-lower-to-hsaco`, for a `builtin.module`. */
MlirPass mlirHsacoCreateGpuLowerToHsacoPass(const MlirHsacoOptions *options);
/* Registers the three as NAME, NAME-binary and NAME-lower, for pipeline text.
 * With the name `gpu-to-hsaco`, the last is `gpu-lower-to-hsaco`. */
MlirHsacoError *mlirHsacoRegisterPasses(const char *name,
                                        const MlirHsacoOptions *options);

#ifdef __cplusplus
}
#endif

#endif
