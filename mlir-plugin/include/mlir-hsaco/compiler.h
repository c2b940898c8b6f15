/* The C API of mlir-hsaco: MLIR, LLVM IR or assembly text in, AMD GPU code
 * objects out. It needs no header of MLIR's or LLVM's.
 *
 * Strings end with a NUL. One that a function returns lives as long as the
 * object that it came from. Every `Destroy` function accepts NULL. Other
 * pointers must not be NULL unless a comment says so. */

#ifndef MLIR_HSACO_COMPILER_H
#define MLIR_HSACO_COMPILER_H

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

/* Hooks. They run on any thread, for several modules at once. The error that
 * one returns is destroyed for it. What it is given is valid until it returns.
 */

typedef struct MlirHsacoJob MlirHsacoJob;
typedef struct MlirHsacoResult MlirHsacoResult;

typedef MlirHsacoError *(*MlirHsacoIrHook)(MlirHsacoJob *job, void *userData);
/* The result has one code object. */
typedef MlirHsacoError *(*MlirHsacoCodeObjectHook)(MlirHsacoResult *result,
                                                   void *userData);

/* An error fails the module when the hook returns. */
typedef enum MlirHsacoSeverity {
  MlirHsacoSeverityWarning,
  MlirHsacoSeverityError
} MlirHsacoSeverity;

/* The module as LLVM text, valid until this is called again. NULL once LLVM has
 * crashed in an earlier call on this job. */
const char *mlirHsacoJobIr(MlirHsacoJob *job);
/* Replaces the module with LLVM text or bitcode. */
MlirHsacoError *mlirHsacoJobSetIr(MlirHsacoJob *job, const void *data,
                                  size_t size);
/* Links in LLVM text or bitcode. Its functions are not exported, and passes
 * remove those that nothing calls. A host can look up its variables. */
MlirHsacoError *mlirHsacoJobLinkIr(MlirHsacoJob *job, const void *data,
                                   size_t size);
/* What happens without a hook: LLVM's default<On>, and our AMDGPU passes. */
MlirHsacoError *mlirHsacoJobRunDefaultPipeline(MlirHsacoJob *job);
/* Runs pipeline text, as `opt -passes=` takes it. */
MlirHsacoError *mlirHsacoJobRunPasses(MlirHsacoJob *job, const char *pipeline);
MlirHsacoError *mlirHsacoJobSetOptLevel(MlirHsacoJob *job, int level);
/* The processor, such as "gfx942". */
const char *mlirHsacoJobChip(MlirHsacoJob *job);
int mlirHsacoJobWaveSize(MlirHsacoJob *job);
/* The user sees it where the input has what is on that `line` of the module's
 * text as it is now, or else that function or variable. Either may be left out,
 * as 0 or NULL. */
void mlirHsacoJobEmit(MlirHsacoJob *job, MlirHsacoSeverity severity,
                      const char *message, const char *symbol, size_t line);

/* These two are for the result that a hook is given. New bytes must still be a
 * code object with all of its kernels. `symbol` may be NULL. */
void mlirHsacoResultSetData(MlirHsacoResult *result, const void *data,
                            size_t size);
void mlirHsacoResultEmit(MlirHsacoResult *result, MlirHsacoSeverity severity,
                         const char *message, const char *symbol);

/* Options, and the hooks. What is made from them keeps its own copy. Where they
 * are const, NULL stands for the defaults. */

typedef struct MlirHsacoOptions MlirHsacoOptions;

MlirHsacoOptions *mlirHsacoOptionsCreate(void);
/* Sets a pass option, such as "chip" to "gfx942". */
MlirHsacoError *mlirHsacoOptionsSet(MlirHsacoOptions *options, const char *name,
                                    const char *value);
/* Has results keep their ISA and their optimised IR. This bypasses the cache.
 */
void mlirHsacoOptionsSetListings(MlirHsacoOptions *options, bool wantsListings);

/* The hooks, in the order that they run in. `destroyUserData`, unless NULL, is
 * called when the hook's last user is gone. A NULL callback is no hook. */

/* On the front end's code, before libraries are linked in. */
void mlirHsacoOptionsSetBeforeLink(MlirHsacoOptions *options,
                                   MlirHsacoIrHook callback, void *userData,
                                   void (*destroyUserData)(void *));
/* In place of the optimisation step. This also sets the cache key. */
void mlirHsacoOptionsSetOptimizeLlvm(MlirHsacoOptions *options,
                                     MlirHsacoIrHook callback, void *userData,
                                     void (*destroyUserData)(void *),
                                     const char *cacheKey);
/* On the optimised module, just before the back end. */
void mlirHsacoOptionsSetAfterOptimize(MlirHsacoOptions *options,
                                      MlirHsacoIrHook callback, void *userData,
                                      void (*destroyUserData)(void *));
/* On the finished code object, also one from a cache. */
void mlirHsacoOptionsSetOnCodeObject(MlirHsacoOptions *options,
                                     MlirHsacoCodeObjectHook callback,
                                     void *userData,
                                     void (*destroyUserData)(void *));
/* It stands for all that the first three hooks do. With one of those and a NULL
 * key, nothing is cached. */
void mlirHsacoOptionsSetCacheKey(MlirHsacoOptions *options,
                                 const char *cacheKey);
void mlirHsacoOptionsDestroy(MlirHsacoOptions *options);

/* Results: a code object for each module and chip, in that order. For an
 * `index` past the count, or a NULL result, there is NULL, zero or no warning.
 */

size_t mlirHsacoResultCount(const MlirHsacoResult *result);
const void *mlirHsacoResultData(const MlirHsacoResult *result, size_t index);
size_t mlirHsacoResultSize(const MlirHsacoResult *result, size_t index);
const char *mlirHsacoResultModule(const MlirHsacoResult *result, size_t index);
const char *mlirHsacoResultChip(const MlirHsacoResult *result, size_t index);
/* Each kernel's resources, as the JSON of `report-dir`. */
const char *mlirHsacoResultReport(const MlirHsacoResult *result, size_t index);
/* The assembly text and the optimised LLVM IR, made on first use. NULL unless
 * the options have a hook, or ask for listings. */
const char *mlirHsacoResultIsa(const MlirHsacoResult *result, size_t index);
const char *mlirHsacoResultLlvmIr(const MlirHsacoResult *result, size_t index);
/* Why one of those two has returned NULL, or NULL if neither has. */
const char *mlirHsacoResultListingError(const MlirHsacoResult *result,
                                        size_t index);
/* One line or more for each warning. It is empty if there are none. */
const char *mlirHsacoResultWarnings(const MlirHsacoResult *result);
void mlirHsacoResultDestroy(MlirHsacoResult *result);

/* Compilers. Threads may share one. On failure, `*result` is NULL. */

typedef struct MlirHsacoCompiler MlirHsacoCompiler;

MlirHsacoCompiler *mlirHsacoCompilerCreate(const MlirHsacoOptions *options);
/* Any language of the three below, for each chip. The first bytes tell which,
 * or else the extension of `name`, or else the words. */
MlirHsacoError *mlirHsacoCompile(const MlirHsacoCompiler *compiler,
                                 const char *name, const void *data,
                                 size_t size, MlirHsacoResult **result);
/* MLIR text or bytecode. `gpu.func` kernels are lowered first. */
MlirHsacoError *mlirHsacoCompileMlir(const MlirHsacoCompiler *compiler,
                                     const char *name, const void *data,
                                     size_t size, MlirHsacoResult **result);
/* LLVM text or bitcode, for one chip. */
MlirHsacoError *mlirHsacoCompileLlvm(const MlirHsacoCompiler *compiler,
                                     const char *name, const void *data,
                                     size_t size, MlirHsacoResult **result);
/* Assembly text, for the chip of the options or else of its `.amdgcn_target`.
 */
MlirHsacoError *mlirHsacoCompileIsa(const MlirHsacoCompiler *compiler,
                                    const char *name, const void *data,
                                    size_t size, MlirHsacoResult **result);
/* The cache's work so far. Pass NULL for a figure that you do not need. */
void mlirHsacoCompilerStatistics(const MlirHsacoCompiler *compiler,
                                 size_t *cacheHits, size_t *cacheMisses,
                                 double *secondsSaved);
void mlirHsacoCompilerDestroy(MlirHsacoCompiler *compiler);

#ifdef __cplusplus
}
#endif

#endif
