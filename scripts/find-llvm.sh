#!/bin/sh
# Prints the llvm-config of the first version that we support and that is here, or else the name
# that Debian's will have.
versions=$(cat "$(dirname "$0")/llvm-versions.txt")
for major in $versions; do
  command -v "llvm-config-$major" >/dev/null && echo "llvm-config-$major" && exit
  case $(llvm-config --version 2>/dev/null) in "$major".*) echo llvm-config && exit ;; esac
done
echo "llvm-config-${versions%% *}"
