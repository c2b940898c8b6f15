#!/usr/bin/env bash
# Runs a lowered program, with `or` for each `xor` in the functions that stand for the device.
set -euo pipefail
sed '/llvm.func @run/,/llvm.func @reference/s/llvm.xor/llvm.or/' "$1" |
  mlir-runner --entry-point-result=void
