#!/bin/sh
# install-packages.sh LLVM_MAJOR PACKAGE...: installs them, under the names of this Debian release.
set -eu
major=$1
shift
export DEBIAN_FRONTEND=noninteractive

update() { apt-get update -qq || echo "warning: some package lists could not be updated" >&2; }
is_offered() { apt-cache pkgnames "$1" | grep -qx "$1"; }

# Debian 12 has LLVM 22 and a recent Rust only among its security updates, and a minimal system
# does not list those. They are added for this run alone, from the mirror that it uses.
add_security_updates() {
  settings=$(mktemp -d)
  trap 'rm -r "$settings"' EXIT
  mkdir "$settings/sources"
  cp -r /etc/apt/sources.list.d/. "$settings/sources"
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Label: Debian' | head -n 1 |
    sed 's|^\(.*\)/ \(.*\)|deb \1-security \2-security main|' >"$settings/sources/security.list"
  echo "Dir::Etc::SourceParts \"$settings/sources\";" >"$settings/apt.conf"
  export APT_CONFIG="$settings/apt.conf"
  update
}

local_name() {
  case $1 in
    # A stable release's own Rust is too old, and it has another beside it.
    cargo | rustfmt) is_offered cargo-web && echo "$1-web" || echo "$1" ;;
    rust-clippy) is_offered cargo-web && echo rust-web-clippy || echo "$1" ;;
    # After Debian 12, the name ends with the LLVM that built them. Ours reads no later one's.
    rocm-device-libs)
      apt-cache pkgnames "$1" | awk -F- -v ours="$major" '$4 <= ours' | sort -V | tail -n 1
      ;;
    *) echo "$1" ;;
  esac
}

update
if grep -qs '^12\.' /etc/debian_version && ! apt-get indextargets | grep -q '^Codename: .*-security'; then
  add_security_updates
fi
packages=$(for package; do local_name "$package"; done | xargs)
echo "Installing $packages"
# shellcheck disable=SC2086
apt-get install -y -qq --no-install-recommends $packages
