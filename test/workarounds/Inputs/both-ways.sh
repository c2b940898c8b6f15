#!/usr/bin/env bash
# both-ways.sh MAJOR FILE CHIP [FLAGS]: compiles FILE, which is named for a workaround, to ISA.
# With the workaround, its CHECK lines must hold. If the manual says that this version of LLVM needs
# the workaround, its FAULT lines must hold without it. Either prefix may end in -CHIP or -MAJOR.
set -euo pipefail
major=$1 file=$2 chip=$3
shift 3
name=$(basename "$file")
name=${name%%.*}
row=$(grep "^| \`$name\` |" "$(dirname "$0")/../../../docs/workarounds.md")
versions=$(cut -d '|' -f 5 <<<"$row")

compile() {
  mlir-hsaco "$file" --quiet --cache=false --chip "$chip" --emit isa --output - "$@"
}

check() {
  FileCheck "$file" --allow-unused-prefixes --check-prefixes "$1,$1-$chip,$1-$major"
}

compile "$@" | check CHECK
if [[ $versions == *$major* ]]; then
  # Some faults are errors.
  { compile "$@" --skip-workarounds "$name" 2>&1 || true; } | check FAULT
fi
