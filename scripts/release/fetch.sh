#!/bin/sh
# fetch.sh LIST FOLDER: unpacks packages of Debian and conda-forge into one folder, and installs
# nothing. Each line of the list has a package's SHA-256 and its URL.
set -eu
list=$1 folder=$2
cmp -s "$list" "$folder/fetched.txt" && exit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf "$folder"
mkdir -p "$folder"

fail() {
  echo "error: $*" >&2
  exit 1
}

grep -v '^#' "$list" | while read -r checksum url; do
  package=$work/${url##*/}
  curl --fail --silent --show-error --location --retry 3 --output "$package" "$url" ||
    fail "cannot fetch $url. If a later version has replaced it, put that in $list"
  echo "$checksum  $package" | sha256sum --check --status ||
    fail "$url does not have the checksum that $list gives"
  case $package in
    *.deb) dpkg-deb --extract "$package" "$folder" ;;
    *.conda) unzip -p "$package" 'pkg-*.tar.zst' | tar --zstd --no-same-owner -x -C "$folder" ;;
    *) fail "$url is neither a .deb nor a .conda" ;;
  esac
done
cp "$list" "$folder/fetched.txt"
