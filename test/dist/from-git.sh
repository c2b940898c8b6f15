#!/usr/bin/env bash
# Checks that `pip install git+URL` builds the package, from the checkout's files as they are now.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/repository"
git ls-files -z --cached --others --exclude-standard | tar --null -T - -c | tar -x -C "$scratch/repository"
cd "$scratch"
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email=test commit --quiet --message=Publish

python3 -m venv venv
# An unoptimised build, in a folder that is kept, takes half the time.
CARGO_TARGET_DIR=$checkout/build/from-git MATURIN_PEP517_ARGS='--profile dev' \
  CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_INCREMENTAL=false \
  venv/bin/pip install --quiet --disable-pip-version-check "git+file://$scratch/repository"
flags=("$checkout/examples/softplus.mlir" --chip gfx942 --rocm-path built-in --quiet -o -)
cmp <(venv/bin/mlir-hsaco "${flags[@]}") <("$checkout/build/dist/mlir-hsaco" "${flags[@]}")
venv/bin/python -c 'import mlir_hsaco; print("installed from git:", mlir_hsaco.__version__)'
