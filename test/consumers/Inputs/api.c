/* Calls what the C example does not, and prints what it sees. */

#include "mlir-hsaco/mlir-hsaco.h"

#include "mlir-c/RegisterEverything.h"
#include "llvm-c/Core.h"

#include <stdio.h>
#include <string.h>

static const char idle[] = "define amdgpu_kernel void @idle() { ret void }";

static void show(const char *step, MlirHsacoError *error) {
  printf("%s: %s\n", step, error ? mlirHsacoErrorMessage(error) : "ok");
  mlirHsacoErrorDestroy(error);
}

static MlirHsacoOptions *optionsFor(const char *chip) {
  MlirHsacoOptions *options = mlirHsacoOptionsCreate();
  mlirHsacoErrorDestroy(mlirHsacoOptionsSet(options, "chip", chip));
  mlirHsacoErrorDestroy(mlirHsacoOptionsSet(options, "opt-level", "3"));
  return options;
}

static MlirHsacoError *hook(MlirHsacoJob *job, void *action) {
  LLVMValueRef kernel = LLVMGetFirstFunction(mlirHsacoJobModule(job));
  if (!strcmp(action, "fail"))
    return mlirHsacoErrorCreate("not today");
  if (!strcmp(action, "level"))
    return mlirHsacoJobSetOptLevel(job, 7);
  if (!strcmp(action, "pipeline"))
    return mlirHsacoJobRunPasses(job, "no-such-pass");
  if (!strcmp(action, "break")) {
    LLVMAppendBasicBlockInContext(LLVMGetTypeContext(LLVMTypeOf(kernel)),
                                  kernel, "open");
    return NULL;
  }
  char *chip = LLVMGetTargetMachineCPU(mlirHsacoJobTargetMachine(job));
  mlirHsacoJobEmit(job, MlirHsacoSeverityWarning, chip, NULL, 0);
  LLVMDisposeMessage(chip);
  return NULL;
}

static void release(void *action) { printf("released %s\n", (char *)action); }

static void tryHook(char *action, const char *key, int times) {
  MlirHsacoOptions *options = optionsFor("gfx90a");
  mlirHsacoOptionsSetOptimizeLlvm(options, hook, action, release, key);
  MlirHsacoCompiler *compiler = mlirHsacoCompilerCreate(options);
  mlirHsacoOptionsDestroy(options);
  while (times--) {
    MlirHsacoResult *result;
    show(action,
         mlirHsacoCompileLlvm(compiler, "idle", idle, strlen(idle), &result));
    if (result)
      fputs(mlirHsacoResultWarnings(result), stdout);
    mlirHsacoResultDestroy(result);
  }
  size_t hits;
  mlirHsacoCompilerStatistics(compiler, &hits, NULL, NULL);
  printf("hits: %zu\n", hits);
  mlirHsacoCompilerDestroy(compiler);
}

static void tryMistakes(void) {
  MlirHsacoOptions *options = mlirHsacoOptionsCreate();
  show("name", mlirHsacoOptionsSet(options, "opt-levle", "3"));
  show("value", mlirHsacoOptionsSet(options, "daz", "perhaps"));
  mlirHsacoOptionsDestroy(options);
  show("pass name", mlirHsacoRegisterPasses("two words", NULL));

  MlirHsacoCompiler *compiler = mlirHsacoCompilerCreate(NULL);
  MlirHsacoResult *result;
  show("empty", mlirHsacoCompileMlir(compiler, "empty", NULL, 0, &result));
  MlirOperation null = {NULL};
  show("null", mlirHsacoCompileOperation(compiler, null, &result));
  printf("count: %zu\n", mlirHsacoResultCount(result));
  mlirHsacoCompilerDestroy(compiler);
}

static void tryOperation(MlirOperation operation) {
  MlirHsacoOptions *options = optionsFor("gfx1100,gfx942");
  MlirHsacoCompiler *compiler = mlirHsacoCompilerCreate(options);
  MlirHsacoResult *result;
  show("operation", mlirHsacoCompileOperation(compiler, operation, &result));
  mlirHsacoCompilerDestroy(compiler);
  mlirHsacoOptionsDestroy(options);

  size_t count = mlirHsacoResultCount(result);
  for (size_t index = 0; index < count; ++index)
    printf("%s for %s: %s\n", mlirHsacoResultModule(result, index),
           mlirHsacoResultChip(result, index),
           mlirHsacoResultReport(result, index));
  printf("past the end: %d\n", !mlirHsacoResultData(result, count));
  FILE *file = fopen("operation.hsaco", "wb");
  fwrite(mlirHsacoResultData(result, 1), 1, mlirHsacoResultSize(result, 1),
         file);
  fclose(file);
  mlirHsacoResultDestroy(result);
}

static void print(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

static void tryPasses(MlirOperation operation) {
  MlirPassManager manager =
      mlirPassManagerCreate(mlirOperationGetContext(operation));
  MlirHsacoOptions *options = optionsFor("gfx942");
  mlirOpPassManagerAddOwnedPass(
      mlirPassManagerGetNestedUnder(
          manager, mlirStringRefCreateFromCString("gpu.module")),
      mlirHsacoCreateGpuToHsacoPass(options));
  mlirPassManagerAddOwnedPass(manager,
                              mlirHsacoCreateGpuToHsacoBinaryPass(options));
  mlirHsacoOptionsDestroy(options);
  MlirLogicalResult outcome = mlirPassManagerRunOnOp(manager, operation);
  printf("passes: %d\n", mlirLogicalResultIsSuccess(outcome));
  mlirPassManagerDestroy(manager);

  FILE *file = fopen("passes.mlir", "w");
  mlirOperationPrint(operation, print, file);
  fclose(file);
}

int main(void) {
  tryHook("keyed", "key", 2);
  tryHook("unkeyed", NULL, 2);
  tryHook("fail", NULL, 1);
  tryHook("level", NULL, 1);
  tryHook("pipeline", NULL, 1);
  tryHook("break", NULL, 1);
  tryMistakes();

  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, true);
  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString("lowered.mlir"));
  tryOperation(mlirModuleGetOperation(module));
  tryPasses(mlirModuleGetOperation(module));
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
}
