#!/bin/sh
# Installs what is missing for a goal: scripts/setup.sh [build|dist|release|test|test-release|lint]
set -eu
cd "$(dirname "$0")/.."
goal=${1:-build}
oldest_rust=$(sed -n 's/^rust-version = "1\.\([0-9]*\)"/\1/p' Cargo.toml)

fail() {
  echo "error: $*" >&2
  exit 1
}

llvm_config=${LLVM_CONFIG:-$(scripts/find-llvm.sh)}
major=$(scripts/llvm-major.sh "$llvm_config")
supported="LLVM $(sed 's/ / or /g' scripts/llvm-versions.txt)"
llvm=$("$llvm_config" --prefix 2>/dev/null) || llvm=/usr/lib/llvm-$major
if ! command -v "$llvm_config" >/dev/null && [ "$llvm_config" != "llvm-config-$major" ]; then
  fail "$supported is needed, but LLVM_CONFIG ($llvm_config) cannot be run"
elif ! grep -qwF -- "$major" scripts/llvm-versions.txt; then
  fail "$supported is needed, but $llvm_config is version $major. Set LLVM_CONFIG to another"
fi

missing=
# need PACKAGE COMMAND...: the package is missing if the command fails.
need() {
  package=$1
  shift
  "$@" >/dev/null 2>&1 || missing="$missing $package"
}
has_header() { echo "#include <$1>" | c++ -E -x c++ -; }
has_rust() { [ "$(cargo --version | cut -d. -f2)" -ge "$oldest_rust" ]; }
has_device_libraries() {
  for root in "${ROCM_PATH:-/opt/rocm}" "${CONDA_PREFIX:-/usr}/lib" /usr/lib64 /usr/lib/*-linux-gnu \
    /usr/lib/llvm-*/lib/clang/* /usr/lib/clang/*; do
    [ -f "$root/amdgcn/bitcode/ocml.bc" ] && return
  done
  return 1
}

need g++ command -v c++
need python3 command -v python3
need "cargo ca-certificates" has_rust
need "llvm-$major-dev" test -f "$llvm/include/llvm/IR/Module.h"
need "libmlir-$major-dev" test -f "$llvm/include/mlir/Pass/Pass.h"
need "mlir-$major-tools" test -x "$llvm/bin/mlir-opt"
need "liblld-$major-dev" test -f "$llvm/lib/liblldELF.a"
need "lld-$major" test -x "$llvm/bin/ld.lld"
need libzstd-dev has_header zstd.h
need zlib1g-dev has_header zlib.h
need rocm-device-libs has_device_libraries
if [ "$goal" != build ]; then
  need python3-venv python3 -c 'import ensurepip'
  need git command -v git
fi
if { [ "$goal" = dist ] || [ "$goal" = release ]; } && [ -z "${QUICK:-}" ]; then
  need "bolt-$major" test -x "$llvm/bin/llvm-bolt"
fi
if [ "$goal" = release ] || [ "$goal" = test-release ]; then
  # For release/fetch.sh.
  need "curl ca-certificates" command -v curl
  need unzip command -v unzip
  need zstd command -v zstd
fi
if [ "$goal" = test-release ]; then
  need patchelf command -v patchelf
fi
if [ "$goal" = test ] || [ "$goal" = lint ]; then
  # melior's build needs these three.
  need "libclang-$major-dev" test -f "$llvm/include/clang/Basic/Builtins.h"
  need "clang-$major" test -x "$llvm/bin/clang"
  need "libpolly-$major-dev" test -f "$llvm/lib/libPolly.a"
fi
if [ "$goal" = test ]; then
  need "llvm-$major-tools" test -x "$llvm/bin/FileCheck" -a -x "$llvm/bin/lit"
  need "clang-tools-$major" test -x "$llvm/bin/clang-offload-bundler"
  need libamd-comgr-dev eval 'has_header amd_comgr.h || has_header amd_comgr/amd_comgr.h'
  need cmake command -v cmake
  # The consumer projects compile the C++ bridges many times.
  need ccache command -v ccache
fi
if [ "$goal" = lint ]; then
  need "clang-format-$major" test -x "$llvm/bin/clang-format"
  need rustfmt cargo fmt --version
  need rust-clippy cargo clippy --version
fi

if [ -n "$missing" ]; then
  wanted="LLVM, MLIR and lld $major and Rust 1.$oldest_rust are needed; in Debian's names, install:$missing"
  command -v apt-get >/dev/null || fail "there is no apt-get here. $wanted"
  sudo=
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || fail "installing needs root, and there is no sudo here. $wanted"
    sudo=sudo
  fi
  # shellcheck disable=SC2086
  $sudo scripts/install-packages.sh "$major" $missing || fail "apt-get failed. $wanted"
  has_rust || fail "Rust 1.$oldest_rust is needed, but the cargo on PATH is older. Run: rustup update"
fi

# install_python_tools FOLDER LIST
install_python_tools() {
  cmp -s "$2" "$1/installed.txt" && return
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check -r "$2"
  cp "$2" "$1/installed.txt"
}
case $goal in
  dist | release | test-release) install_python_tools build/python scripts/python-tools.txt ;;
  test) install_python_tools build/pytest test/python/requirements.txt ;;
  lint) install_python_tools build/linters scripts/linters.txt ;;
esac
