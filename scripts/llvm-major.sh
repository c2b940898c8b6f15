#!/bin/sh
# llvm-major.sh LLVM_CONFIG: prints its major version. One that is yet to be installed has that in
# its name.
version=$("$1" --version 2>/dev/null) || version=${1##*llvm-config-}
echo "${version%%.*}"
