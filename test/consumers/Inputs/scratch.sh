# Sourced by each test. It moves to a new folder outside the checkout, which holds kernel.mlir and
# lowered.mlir, and defines the steps that a user would take there.

checkout=$1
built=$(dirname "$2")
llvm=$3
major=$4
inputs=$checkout/test/consumers/Inputs
# Kept between tests and runs, since builds are slow.
kept=$checkout/build/consumers

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
mkdir -p "$kept"

driver=$built/mlir-hsaco
# Without the folders that lit adds, so that builds have to find LLVM by themselves.
user_path=${PATH#"$built:$llvm/bin:"}
# Cargo compiles the same C++ again for each set of features.
if [ -d /usr/lib/ccache ]; then user_path=/usr/lib/ccache:$user_path; fi

# What a user of another LLVM than 22 adds to a cargo command.
features=()
[ "$major" = 22 ] || features=(--features "llvm-$major")

as_user() { PATH=$user_path "$@"; }

# cargo SUBCOMMAND ARGUMENT...
cargo() {
  as_user command cargo "$1" --target-dir "$kept/target" --config profile.dev.debug=false \
    --config profile.dev.incremental=false "${@:2}"
}

# reference OUTPUT FLAG...: what the driver makes of the kernel.
reference() { "$driver" kernel.mlir --quiet --chip gfx942 -O3 -o "$@"; }

# The references for no hook, and for the hook that most consumers have.
make_references() {
  reference plain.hsaco &&
    reference unrolled.hsaco '--llvm-post-passes=function(loop-unroll<runtime>)' &&
    ! cmp -s plain.hsaco unrolled.hsaco
}

# Installs in one place, and moves it all to $prefix.
install_product() {
  prefix="$scratch/moved prefix"
  CARGO_TARGET_DIR=$(dirname "$built") make -s -C "$checkout" -o build install \
    PREFIX="$scratch/first" && mv first "$prefix"
}

# configure PROJECT ARGUMENT...: copies a CMake project here, and configures it in PROJECT/build.
configure() {
  local warnings='-Wall -Wextra -Wpedantic -Werror'
  [ -d "$1" ] || cp -r "$inputs/$1" .
  as_user cmake -S "$1" -B "$1/build" -Werror=dev --no-warn-unused-cli \
    -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_C_FLAGS="$warnings" -DCMAKE_CXX_FLAGS="$warnings" "${@:2}"
}

build() { as_user cmake --build "$1/build" "${@:2}"; }

# Commits the checkout's crates as they are now to the repository at $url. Equal files give an equal
# commit, so that cargo builds nothing again.
publish() (
  export GIT_DIR=$kept/repository GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
  export GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test,DATE=2000-01-01T00:00Z}
  rm -rf "$GIT_DIR" && git init --quiet --bare --initial-branch=main && cd "$checkout" &&
    git --work-tree=. add Cargo.* README.md LICENSE pyproject.toml mlir-plugin python runtime \
      rust-hooks scripts examples/plugin &&
    git --work-tree=. commit --quiet --message=Publish
)
url=file://${kept// /%20}/repository

# copy_crate FOLDER: copies a crate here, where it depends on the repository at our locked versions.
copy_crate() {
  local name=${1##*/}
  publish && mkdir "$name" && cp -r "$1/src" "$checkout/Cargo.lock" "$name" &&
    sed "s|path = \"[^\"]*\"|git = \"$url\"|" "$1/Cargo.toml" >"$name/Cargo.toml" &&
    if [ "$major" = 23 ]; then (cd "$name" && for_llvm_23); fi
}

# The steps that docs/rust.md asks for.
for_llvm_23() {
  sed -i -e 's/^melior = "0.27"/melior = "0.28"/' \
    -e '/^mlir-hsaco/ { /features = \[/! s/ }$/, features = [] }/; s/features = \[/&"llvm-23", / }' Cargo.toml &&
    if grep -q ^melior Cargo.toml; then as_user command cargo update prettyplease; fi
}

cp "$inputs/kernel.mlir" .
# From 23 on LLVM unrolls that loop by itself. A small one of fixed length leaves hooks more to do.
[ "$major" = 22 ] || sed -i -e 's/%size = .*/%size = arith.constant 4096 : index/' \
  -e '/%grown = /d' -e 's/%so_far, %grown/%so_far, %value/' \
  -e 's/memref.store %sum/%grown = math.expm1 %sum : f32\n    memref.store %grown/' kernel.mlir
mlir-opt kernel.mlir --convert-scf-to-cf --convert-gpu-to-rocdl=chipset=gfx942 \
  --reconcile-unrealized-casts -o lowered.mlir
