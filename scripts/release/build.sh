#!/bin/sh
# Builds build/release with this machine's LLVM 23. It is dist.sh, with another glibc and other
# device libraries.
set -eu
cd "$(dirname "$0")/../.."
export LLVM_CONFIG=llvm-config-23 RELEASE_INPUTS="$PWD/build/release-inputs"
scripts/setup.sh release
scripts/release/fetch.sh scripts/release/packages.txt "$RELEASE_INPUTS"
cc -std=c11 -O2 -fPIC -c scripts/release/glibc.c -o "$RELEASE_INPUTS/glibc.o"

LLVM_SYS_231_PREFIX=$("$LLVM_CONFIG" --prefix)
# Cargo does not watch what a linker reads, so a checksum of that goes in the flags.
checksum=$(cd scripts/release && cat glibc.c manylinux-gcc packages.txt | cksum | cut -d' ' -f1)
export LLVM_SYS_231_PREFIX RUSTFLAGS="${RUSTFLAGS:-} -Cmetadata=$checksum"
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER="$PWD/scripts/release/manylinux-gcc"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/manylinux"
# The search for device libraries tries this variable first.
export HIP_DEVICE_LIB_PATH="$RELEASE_INPUTS/usr"
unset MLIR_HSACO_DEVICE_LIBS_LICENSE
scripts/dist.sh build/release llvm-23,mlir-hsaco-core/built-in-first --compatibility manylinux_2_28
