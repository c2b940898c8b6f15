/* Uses all that compiler.h has for hooks, listings and assembly text. With the
 * argument -, it compiles standard input instead. */

#include "mlir-hsaco/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                      \
  ((condition)                                                                 \
       ? (void)0                                                               \
       : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

static const char kernel[] = "define amdgpu_kernel void @fill(ptr %out) {\n"
                             "  store i32 4242, ptr %out\n"
                             "  ret void\n"
                             "}\n";
static char calls[64];
static int released;

static void release(void *name) { released += name != NULL; }

static size_t lineOf(const char *text, const char *word) {
  size_t line = 1;
  for (const char *end = strstr(text, word); text < end; ++text)
    line += *text == '\n';
  return line;
}

static MlirHsacoError *edit(MlirHsacoJob *job, void *name) {
  static char text[1 << 12];
  strcat(calls, name);
  EXPECT(!strcmp(mlirHsacoJobChip(job), "gfx942"));
  EXPECT(mlirHsacoJobWaveSize(job) == 64);
  MlirHsacoError *error = mlirHsacoJobSetIr(job, "what", 4);
  EXPECT(strstr(mlirHsacoErrorMessage(error), "line 1, column 1"));
  mlirHsacoErrorDestroy(error);
  strcpy(text, mlirHsacoJobIr(job));
  memcpy(strstr(text, "4242"), "4243", 4);
  return mlirHsacoJobSetIr(job, text, strlen(text));
}

static MlirHsacoError *optimize(MlirHsacoJob *job, void *name) {
  const char snippet[] = "@counter = addrspace(1) global i32 0";
  strcat(calls, name);
  EXPECT(!mlirHsacoJobLinkIr(job, snippet, strlen(snippet)));
  return mlirHsacoJobRunDefaultPipeline(job);
}

static MlirHsacoError *complain(MlirHsacoJob *job, void *name) {
  strcat(calls, name);
  MlirHsacoSeverity severity =
      strcmp(name, "!") ? MlirHsacoSeverityWarning : MlirHsacoSeverityError;
  mlirHsacoJobEmit(job, severity, "a store", NULL,
                   lineOf(mlirHsacoJobIr(job), "store i32"));
  return NULL;
}

static MlirHsacoError *sign(MlirHsacoResult *result, void *name) {
  static char bytes[1 << 16];
  strcat(calls, name);
  EXPECT(strstr(mlirHsacoResultIsa(result, 0), "0x1093"));
  EXPECT(strstr(mlirHsacoResultLlvmIr(result, 0), "@counter"));
  size_t size = mlirHsacoResultSize(result, 0);
  memcpy(bytes, mlirHsacoResultData(result, 0), size);
  bytes[size] = '$';
  mlirHsacoResultSetData(result, bytes, size + 1);
  mlirHsacoResultEmit(result, MlirHsacoSeverityWarning, "signed", "fill");
  return NULL;
}

static MlirHsacoOptions *forChip(void) {
  MlirHsacoOptions *options = mlirHsacoOptionsCreate();
  EXPECT(!mlirHsacoOptionsSet(options, "chip", "gfx942"));
  return options;
}

/* Unless `failure` is NULL, it expects an error with that text. */
static MlirHsacoResult *compile(MlirHsacoOptions *options, const char *source,
                                const char *failure) {
  MlirHsacoCompiler *compiler = mlirHsacoCompilerCreate(options);
  MlirHsacoResult *result;
  MlirHsacoError *error =
      mlirHsacoCompile(compiler, "input", source, strlen(source), &result);
  EXPECT(failure ? strstr(mlirHsacoErrorMessage(error), failure) != NULL
                 : !error);
  mlirHsacoErrorDestroy(error);
  mlirHsacoCompilerDestroy(compiler);
  return result;
}

static void testHooks(void) {
  MlirHsacoOptions *options = forChip();
  mlirHsacoOptionsSetBeforeLink(options, edit, "1", release);
  mlirHsacoOptionsSetOptimizeLlvm(options, optimize, "2", release, NULL);
  mlirHsacoOptionsSetAfterOptimize(options, complain, "3", release);
  mlirHsacoOptionsSetOnCodeObject(options, sign, "4 ", release);
  for (int round = 0; round < 4; ++round) {
    mlirHsacoOptionsSetCacheKey(options, round < 2 ? NULL : "key");
    MlirHsacoResult *result = compile(options, kernel, NULL);
    EXPECT(!strcmp(mlirHsacoResultWarnings(result),
                   "input:2:3: warning: a store\n"
                   "input:1:1: warning: signed\n"));
    const char *bytes = mlirHsacoResultData(result, 0);
    EXPECT(bytes[mlirHsacoResultSize(result, 0) - 1] == '$');
    mlirHsacoResultDestroy(result);
  }
  EXPECT(!strcmp(calls, "1234 1234 1234 4 "));
  mlirHsacoOptionsSetCacheKey(options, NULL);
  mlirHsacoOptionsSetAfterOptimize(options, complain, "!", release);
  compile(options, kernel, "input:2:3: error: a store (in the hook after_");
  mlirHsacoOptionsDestroy(options);
  EXPECT(released == 5);
}

static void testListings(void) {
  MlirHsacoOptions *options = forChip();
  MlirHsacoResult *plain = compile(options, kernel, NULL);
  EXPECT(!mlirHsacoResultIsa(plain, 0) && !mlirHsacoResultLlvmIr(plain, 0));
  mlirHsacoOptionsSetListings(options, true);
  MlirHsacoResult *listed = compile(options, kernel, NULL), *assembled;
  EXPECT(strstr(mlirHsacoResultLlvmIr(listed, 0), "addrspace(1)"));

  const char *isa = mlirHsacoResultIsa(listed, 0);
  MlirHsacoCompiler *compiler = mlirHsacoCompilerCreate(NULL);
  EXPECT(!mlirHsacoCompileIsa(compiler, "a.s", isa, strlen(isa), &assembled));
  EXPECT(!strcmp(mlirHsacoResultChip(assembled, 0), "gfx942"));
  EXPECT(strstr(mlirHsacoResultReport(assembled, 0), "\"fill\""));
  compile(options, ".text\n s_what\n", "input:2:2: error: invalid instruction");
  mlirHsacoCompilerDestroy(compiler);
  mlirHsacoResultDestroy(assembled);
  mlirHsacoResultDestroy(listed);
  mlirHsacoResultDestroy(plain);
  mlirHsacoOptionsDestroy(options);
}

static void compileInput(void) {
  static char source[1 << 20];
  EXPECT(fread(source, 1, sizeof source - 1, stdin));
  MlirHsacoOptions *options = forChip();
  EXPECT(!mlirHsacoOptionsSet(options, "opt-level", "3"));
  MlirHsacoResult *result = compile(options, source, NULL);
  fwrite(mlirHsacoResultData(result, 0), 1, mlirHsacoResultSize(result, 0),
         stdout);
}

int main(int argc, char **argv) {
  if (argc > 1 && !strcmp(argv[1], "-")) {
    compileInput();
    return 0;
  }
  testHooks();
  testListings();
  puts("all is well");
}
