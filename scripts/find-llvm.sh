#!/bin/sh
# Prints the llvm-config of the LLVM that we are built against, or the name that Debian's will have.
major=$("$(dirname "$0")/llvm-major.sh")
if ! command -v "llvm-config-$major" >/dev/null; then
  case $(llvm-config --version 2>/dev/null) in "$major".*) echo llvm-config && exit ;; esac
fi
echo "llvm-config-$major"
