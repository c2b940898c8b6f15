#!/bin/sh
# Prints the major version of the LLVM that we are built against. llvm-sys 221 is for LLVM 22.1.
sed -n 's/^llvm-sys = { version = "\([0-9]*\)[0-9]".*/\1/p' "$(dirname "$0")/../Cargo.toml"
