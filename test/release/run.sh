#!/usr/bin/env bash
# run.sh LLVM_PREFIX [PYTEST_FLAG...]: tests build/release in fresh environments: with this machine's
# Python, with Python 3.10 on glibc 2.28, and with the projects that the adapters are for.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
llvm=$1 pytest_flags=(-q -p no:cacheprovider "${@:2}")
wheel=$(echo "$checkout"/build/release/mlir_hsaco-*.whl)
if [ ! -f "$wheel" ]; then
  echo "error: build/release has no wheel. Run: make release" >&2
  exit 1
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$checkout/build/python/bin/auditwheel" show --json "$wheel" >auditwheel.json
"$checkout/test/python/lay-out.sh"
mkdir release-tests
cp "$checkout"/test/{release/*.py,dist/{products,test_files}.py,python/inputs.py} release-tests
cp -r "$checkout/build/release" dist
cp "$checkout"/test/{consumers/Inputs/{c/main.c,text-hooks.c},pass/Inputs/sine.mlir} .
cp "$checkout/python/README.md" index-page.md
"$checkout/scripts/release/fetch.sh" "$checkout/scripts/release/packages.txt" inputs
"$checkout/scripts/release/fetch.sh" "$checkout/test/release/old-system.txt" old

install=(install --quiet --disable-pip-version-check --no-compile --no-warn-script-location
  --root-user-action=ignore "$wheel")
python3 -m venv venv
venv/bin/pip "${install[@]}" -r "$checkout/test/release/requirements.txt" \
  -r "$checkout/test/adapters/requirements.txt"

# With its loader replaced, this Python and every Python that it starts run on the old glibc.
glibc=$PWD/inputs/x86_64-conda-linux-gnu/sysroot/lib64
venv/bin/pip --python old/bin/python3.10 "${install[@]}" "$(grep ^pytest "$checkout/test/python/requirements.txt")"
patchelf --set-interpreter "$glibc/ld-linux-x86-64.so.2" old/bin/python3.10
patchelf --force-rpath --set-rpath "$glibc:$PWD/old/lib" old/bin/python3.10

status=0
# run_pytest TITLE ENVIRONMENT ARGUMENT...: a failure does not hide the later results.
run_pytest() {
  echo "== $1"
  env -i PATH="$scratch/$2/bin:/usr/bin:/bin:$llvm/bin" HOME="$scratch" \
    pytest "${pytest_flags[@]}" "${@:3}" || status=1
}
run_pytest "The files" venv release-tests
run_pytest "The package" venv -o markers=needs_llvm tests
# The others run this machine's programs, or load what its compiler builds.
run_pytest "The package on glibc 2.28" old -o markers=needs_llvm tests -m "not needs_llvm" \
  --deselect tests/test_compile.py::test_the_types_check_a_users_code
cd "$checkout"
run_pytest "The adapters" venv test/adapters
exit "$status"
