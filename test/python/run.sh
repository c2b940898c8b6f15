#!/usr/bin/env bash
# run.sh LLVM_PREFIX BUILD_FOLDER [PYTEST_FLAG...]: tests the Python package, built against the shared
# LLVM. `make test-packaging` runs the same tests on the wheel.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
llvm=$1 built=$2 venv=$checkout/build/pytest
package=$(echo "$venv"/lib/python*/site-packages)/mlir_hsaco
rm -rf "$package" && cp -r "$checkout/python/mlir_hsaco" "$package"
cp "$built/lib_native.so" "$package/_native.abi3.so"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$checkout/test/python/lay-out.sh"
env -i PATH="$venv/bin:$built:/usr/bin:/bin:$llvm/bin" HOME="$PWD" \
  pytest -q -p no:cacheprovider -o markers=needs_llvm tests "${@:3}"
