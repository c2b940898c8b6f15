#!/bin/sh
# `make release`: runs build.sh here if LLVM 23 is installed or on offer, and otherwise in a Debian
# unstable of its own.
set -eu
cd "$(dirname "$0")/../.."
if [ "$(uname -m)" != x86_64 ] || ! command -v apt-get >/dev/null; then
  echo "error: the release is built on Debian for x86-64. Elsewhere, run: make dist" >&2
  exit 1
fi
if command -v llvm-config-23 >/dev/null || apt-cache pkgnames llvm-23-dev | grep -q .; then
  exec scripts/release/build.sh
fi
[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
$sudo env DEBIAN_ROOT="${DEBIAN_ROOT:-}" .ci/in-debian unstable \
  "QUICK=${QUICK:+1} scripts/release/build.sh" build/release
