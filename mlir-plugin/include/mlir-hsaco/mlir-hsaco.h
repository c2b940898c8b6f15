/* The C API of mlir-hsaco: MLIR or LLVM IR in, AMD GPU code objects out.
 *
 * Strings end with a NUL. One that a function returns lives as long as the
 * object that it came from. Every `Destroy` function accepts NULL. Other
 * pointers must not be NULL unless a comment says so. */

#ifndef MLIR_HSACO_H
#define MLIR_HSACO_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "llvm-c/TargetMachine.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors. A function that returns one returns NULL on success. */

typedef struct MlirHsacoError MlirHsacoError;

MlirHsacoError *mlirHsacoErrorCreate(const char *message);
/* One line or more for each diagnostic. */
const char *mlirHsacoErrorMessage(const MlirHsacoError *error);
void mlirHsacoErrorDestroy(MlirHsacoError *error);

/* The hook. A job is valid until the callback returns. */

typedef struct MlirHsacoJob MlirHsacoJob;

/* Replaces the optimisation step. It runs on any thread, for several modules at
 * once. The error that it returns is destroyed for it. */
typedef MlirHsacoError *(*MlirHsacoOptimizeLlvm)(MlirHsacoJob *job,
                                                 void *userData);

/* NULL once LLVM has crashed in an earlier call on this job. */
LLVMModuleRef mlirHsacoJobModule(MlirHsacoJob *job);
LLVMTargetMachineRef mlirHsacoJobTargetMachine(MlirHsacoJob *job);
/* What happens without a hook: LLVM's default<On>, and our AMDGPU passes. */
MlirHsacoError *mlirHsacoJobRunDefaultPipeline(MlirHsacoJob *job);
/* Runs pipeline text, as `opt -passes=` takes it. */
MlirHsacoError *mlirHsacoJobRunPasses(MlirHsacoJob *job, const char *pipeline);
MlirHsacoError *mlirHsacoJobSetOptLevel(MlirHsacoJob *job, int level);
void mlirHsacoJobWarn(MlirHsacoJob *job, const char *message);

/* Options, and the hook. What is made from them keeps its own copy. Where they
 * are const, NULL stands for the defaults. */

typedef struct MlirHsacoOptions MlirHsacoOptions;

MlirHsacoOptions *mlirHsacoOptionsCreate(void);
/* Sets a pass option, such as "chip" to "gfx942". */
MlirHsacoError *mlirHsacoOptionsSet(MlirHsacoOptions *options, const char *name,
                                    const char *value);
/* `destroyUserData`, unless NULL, is called when the hook's last user is gone.
 * `cacheKey` stands for all that the hook does. If it is NULL, nothing is
 * cached. */
void mlirHsacoOptionsSetOptimizeLlvm(MlirHsacoOptions *options,
                                     MlirHsacoOptimizeLlvm callback,
                                     void *userData,
                                     void (*destroyUserData)(void *),
                                     const char *cacheKey);
void mlirHsacoOptionsDestroy(MlirHsacoOptions *options);

/* Results: a code object for each module and chip, in that order. For an
 * `index` past the count, or a NULL result, there is NULL, zero or no warning.
 */

typedef struct MlirHsacoResult MlirHsacoResult;

size_t mlirHsacoResultCount(const MlirHsacoResult *result);
const void *mlirHsacoResultData(const MlirHsacoResult *result, size_t index);
size_t mlirHsacoResultSize(const MlirHsacoResult *result, size_t index);
const char *mlirHsacoResultModule(const MlirHsacoResult *result, size_t index);
const char *mlirHsacoResultChip(const MlirHsacoResult *result, size_t index);
/* Each kernel's resources, as the JSON of `report-dir`. */
const char *mlirHsacoResultReport(const MlirHsacoResult *result, size_t index);
/* One line or more for each warning. It is empty if there are none. */
const char *mlirHsacoResultWarnings(const MlirHsacoResult *result);
void mlirHsacoResultDestroy(MlirHsacoResult *result);

/* Compilers. Threads may share one. On failure, `*result` is NULL. */

typedef struct MlirHsacoCompiler MlirHsacoCompiler;

MlirHsacoCompiler *mlirHsacoCompilerCreate(const MlirHsacoOptions *options);
/* MLIR text or bytecode. `gpu.func` kernels are lowered first. */
MlirHsacoError *mlirHsacoCompileMlir(const MlirHsacoCompiler *compiler,
                                     const char *name, const void *data,
                                     size_t size, MlirHsacoResult **result);
/* LLVM text or bitcode, for one chip. */
MlirHsacoError *mlirHsacoCompileLlvm(const MlirHsacoCompiler *compiler,
                                     const char *name, const void *data,
                                     size_t size, MlirHsacoResult **result);
/* Each lowered `gpu.module` at or under an operation, which stays as it is. */
MlirHsacoError *mlirHsacoCompileOperation(const MlirHsacoCompiler *compiler,
                                          MlirOperation operation,
                                          MlirHsacoResult **result);
/* The cache's work so far. Pass NULL for a figure that you do not need. */
void mlirHsacoCompilerStatistics(const MlirHsacoCompiler *compiler,
                                 size_t *cacheHits, size_t *cacheMisses,
                                 double *secondsSaved);
void mlirHsacoCompilerDestroy(MlirHsacoCompiler *compiler);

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
