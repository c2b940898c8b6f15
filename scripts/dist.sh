#!/bin/sh
# dist.sh FOLDER FEATURES [MATURIN_FLAG...]: builds the self-contained command, C library and wheel.
# `make dist` and `make release` run it, with the variables that say where LLVM is. With QUICK set,
# they are not profile-optimised.
set -eu
cd "$(dirname "$0")/.."
out=$1 features=self-contained${2:+,$2}
shift 2
built=${CARGO_TARGET_DIR:-target}/dist
tools=$("$LLVM_CONFIG" --bindir)
work=$built/bolt

# BOLT moves code by the linker's relocations. Stripping comes after it.
export RUSTFLAGS="${RUSTFLAGS:-} -Clink-arg=-Wl,--emit-relocs" MATURIN_STRIP=false

rm -rf "$out" "$work/wheel"
mkdir -p "$out/include/mlir-hsaco" "$built"
MLIR_HSACO_CRATE_LICENSES=$(realpath "$built")/crate-licenses.txt
export MLIR_HSACO_CRATE_LICENSES
python3 scripts/crate_licenses.py "$features" "$MLIR_HSACO_CRATE_LICENSES"
build/python/bin/maturin build --features "$features" --interpreter build/python/bin/python \
  --compression-method stored --out "$work/wheel" "$@"
# With the wheel's crate among them, the others get the features that they were just built with.
PYO3_BUILD_EXTENSION_MODULE=1 cargo build --profile dist --locked --features "$features" \
  -p mlir-hsaco -p mlir-hsaco-capi -p mlir-hsaco-python
build/python/bin/wheel unpack "$work"/wheel/*.whl --dest "$work/wheel"
extension=$(echo "$work"/wheel/*/mlir_hsaco/_native*.so)

# A profile names local and global functions differently. LLVM's are local in the libraries, but
# newer linkers leave them global in the command, whose profile would then not fit the libraries.
"$tools/llvm-objcopy" --localize-hidden "$built/mlir-hsaco" "$work/localized"

# A file that has not changed keeps its time, so that BOLT does not run on it again.
install --compare "$work/localized" "$work/mlir-hsaco"
install --compare "$built/libmlir_hsaco.so" "$work"
install --compare "$extension" "$work/extension.so"
final=$work
if [ -z "${QUICK:-}" ]; then
  final=$work/optimized
  make --file=scripts/bolt.mk --jobs=2 --silent work="$work" tools="$tools" \
    "$final/mlir-hsaco" "$final/libmlir_hsaco.so" "$final/extension.so"
fi

"$tools/llvm-objcopy" --strip-all "$final/mlir-hsaco" "$out/mlir-hsaco"
"$tools/llvm-objcopy" --strip-all "$final/libmlir_hsaco.so" "$out/libmlir_hsaco_c.so"
"$tools/llvm-objcopy" --strip-all "$final/extension.so" "$extension"
build/python/bin/wheel pack "$work"/wheel/*/ --dest-dir "$out"
cp mlir-plugin/include/mlir-hsaco/compiler.h "$out/include/mlir-hsaco"
# So that a program for the other library builds with this one, if it needs no more.
echo '#include "compiler.h"' >"$out/include/mlir-hsaco/mlir-hsaco.h"
cp LICENSE "$out"
"$out/mlir-hsaco" info --licenses >"$out/THIRD-PARTY-LICENSES.txt"
ls -l "$out"
