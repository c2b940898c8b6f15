#!/usr/bin/env bash
# run.sh LLVM_PREFIX PLUGIN [PYTEST_FLAG...]: tests build/dist as a user would have it, in a folder
# outside the checkout, with the checkout, LLVM and the device libraries hidden.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
llvm=$1 plugin=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$checkout/build/python/bin/auditwheel" show --json "$checkout"/build/dist/*.whl >auditwheel.json
"$checkout/test/python/lay-out.sh"
cp "$checkout"/test/dist/*.py tests
cp -r "$checkout/build/dist" .
cp "$checkout"/test/consumers/Inputs/{c/main.c,text-hooks.c} .
python3 -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check --no-compile dist/*.whl \
  -r "$checkout/test/dist/requirements.txt"

# What the plugin makes of some inputs, for the tests to compare with.
mkdir references
for source in softplus.mlir "$checkout"/test/{consumers/Inputs/kernel.mlir,pass/Inputs/sine.mlir}; do
  cp "$source" references
  for chip in gfx90a gfx942 gfx1100; do
    "$llvm/bin/mlir-opt" "$source" --load-pass-plugin="$plugin" --gpu-lower-to-hsaco="chip=$chip opt-level=3" |
      python3 "$checkout/test/tools/inspect_objects.py" --save "references/${source##*/}.$chip" >/dev/null
  done
done
"$llvm/bin/llvm-as" /dev/null -o references/empty.bc
libraries=$(dist/mlir-hsaco info | sed -n 's/^device libraries *//p')

hide_and_test() {
  for path in "$checkout" "$libraries" /opt/rocm* /usr/lib/llvm-* "${llvm%/usr}" \
    /usr/lib/*/lib{LLVM,MLIR}*.so*; do
    if [ -d "$path" ]; then
      mount -t tmpfs hidden "$path"
    elif [ -f "$path" ]; then
      mount --bind /dev/null "$path"
    fi
  done
  run_pytest "" -m "not needs_llvm" "$@"
}

# run_pytest MORE_PATH FLAG...
run_pytest() {
  env -i PATH="$PWD/venv/bin:/usr/bin:/bin$1" HOME="$PWD" \
    pytest -q -p no:cacheprovider -o markers=needs_llvm tests "${@:2}"
}

run_pytest ":$llvm/bin" -m needs_llvm
export -f hide_and_test run_pytest
export checkout libraries llvm
[ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
unshare $as_root --mount bash -ec 'hide_and_test "$@"' - "${@:3}"
