#!/bin/sh
# Builds the self-contained command, C library and wheel in build/dist. `make dist` runs it, with
# the variables that say where LLVM is.
set -eu
cd "$(dirname "$0")/.."
features=self-contained${1:+,$1}
built=${CARGO_TARGET_DIR:-target}/dist
tools=$("$LLVM_CONFIG" --bindir)
out=build/dist

# BOLT moves code by the linker's relocations. Stripping comes after it.
export RUSTFLAGS="${RUSTFLAGS:-} -Clink-arg=-Wl,--emit-relocs" MATURIN_STRIP=false

rm -rf "$out"
mkdir -p "$out/include/mlir-hsaco"
build/python/bin/maturin build --features "$features" --interpreter build/python/bin/python --out "$out"
# With the wheel's crate among them, the others get the features that they were just built with.
PYO3_BUILD_EXTENSION_MODULE=1 cargo build --profile dist --locked --features "$features" \
  -p mlir-hsaco -p mlir-hsaco-capi -p mlir-hsaco-python

"$tools/llvm-objcopy" --strip-all "$built/mlir-hsaco" "$out/mlir-hsaco"
"$tools/llvm-objcopy" --strip-all "$built/libmlir_hsaco.so" "$out/libmlir_hsaco_c.so"
cp mlir-plugin/include/mlir-hsaco/compiler.h "$out/include/mlir-hsaco"
# So that a program for the other library builds with this one, if it needs no more.
echo '#include "compiler.h"' >"$out/include/mlir-hsaco/mlir-hsaco.h"
cp LICENSE "$out"
"$out/mlir-hsaco" info --licenses >"$out/THIRD-PARTY-LICENSES.txt"
ls -l "$out"
