#!/usr/bin/env bash
# Copies the Python tests, and the files that they read, to the current folder.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
mkdir tests
cp "$checkout"/test/python/*.py tests
cp -r "$checkout"/{examples/softplus.mlir,test/parallel/second-try.mlir,test/runtime/Inputs/hip} .
cp "$checkout"/{README.md,docs/python.md} .
