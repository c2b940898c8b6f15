# The entry points. Cargo does the building.

PREFIX ?= /usr/local
CHIP ?= gfx942
export LLVM_CONFIG ?= $(shell scripts/find-llvm.sh)

comma := ,
major := $(shell scripts/llvm-major.sh '$(LLVM_CONFIG)')
features := $(if $(filter-out 22,$(major)),--features llvm-$(major))
# The lock file has the melior for 22, and inkwell has no later version.
lint_features := $(or $(features),--features melior$(comma)inkwell)
built := $(shell realpath -m "$(or $(CARGO_TARGET_DIR),target)")/release
plugin := $(built)/libmlir_hsaco.so
# Asked late: set-up may have only just installed LLVM.
llvm = $(shell $(LLVM_CONFIG) --prefix)
# Where the crates that bind LLVM and MLIR look for them.
prefixes = LLVM_SYS_$(major)1_PREFIX="$(llvm)" MLIR_SYS_$(major)0_PREFIX="$(llvm)" \
  TABLEGEN_$(major)0_PREFIX="$(llvm)"
cargo = $(prefixes) PYO3_BUILD_EXTENSION_MODULE=1 cargo
# Another choice of crates would give their dependencies other features, and build them again.
everything = --release --locked --workspace $(features)
lit = "$(llvm)/bin/lit" --succinct --verbose --no-progress-bar
python = PYTHONPATH=test/tools python3
cxx_sources = $(shell git ls-files '*.c' '*.cpp' '*.h')

.PHONY: build demo dist release test test-packaging test-projects test-dist test-release check-device bench lint install
.PHONY: setup-build setup-dist setup-test setup-test-release setup-lint

build: setup-build
	$(cargo) build $(everything)

setup-build setup-dist setup-test setup-test-release setup-lint:
	@scripts/setup.sh $(@:setup-%=%)

demo: build
	@mkdir -p build/demo
	"$(llvm)/bin/mlir-opt" examples/softplus.mlir --load-pass-plugin="$(plugin)" \
	  --gpu-lower-to-hsaco='chip=$(CHIP) opt-level=3' -o build/demo/softplus.mlir
	@$(python) test/tools/inspect_objects.py --save build/demo/softplus.hsaco < build/demo/softplus.mlir
	@echo
	@"$(built)/mlir-hsaco" inspect build/demo/softplus.hsaco

dist: setup-dist
	$(prefixes) scripts/dist.sh build/dist "$(word 2,$(features))"

release:
	scripts/release/run.sh

test: setup-test build
	$(cargo) test $(everything)
	$(lit) test
	test/python/run.sh "$(llvm)" "$(built)" $(PYTEST_FLAGS)

test-packaging: test-projects test-dist

test-projects: setup-test build
	$(lit) test/packaging

test-dist: dist build
	test/dist/run.sh "$(llvm)" "$(plugin)" $(PYTEST_FLAGS)
	test/dist/from-git.sh

# It tests the files that are there, since they are what will be published.
test-release: setup-test-release
	test/release/run.sh "$(llvm)" $(PYTEST_FLAGS)

check-device: setup-test build
	$(python) test/device/main.py --built "$(built)" $(CHECK_FLAGS)

bench: build dist
	$(python) test/bench/main.py --plugin "$(plugin)" $(if $(CORPUS),--corpus "$(CORPUS)") $(BENCH_FLAGS)

lint: setup-lint
	$(cargo) fmt --all --check
	rustfmt --edition 2024 --check $(shell git ls-files 'test/*.rs' 'examples/*.rs')
	CXXFLAGS=-Werror $(cargo) clippy --locked --workspace --all-targets $(lint_features) -- -D warnings
	RUSTDOCFLAGS=-Dwarnings CXXFLAGS=-Werror $(cargo) doc --locked --no-deps $(lint_features)
	"$(llvm)/bin/clang-format" --dry-run -Werror $(cxx_sources)
	build/linters/bin/ruff check
	build/linters/bin/ruff format --check
	build/linters/bin/mypy
	build/linters/bin/mypy test/device

install: build
	install -D -t "$(DESTDIR)$(PREFIX)/bin" "$(built)/mlir-hsaco"
	install -D -t "$(DESTDIR)$(PREFIX)/lib" "$(plugin)" "$(built)/libmlir_hsaco_runtime.so"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include/mlir-hsaco" mlir-plugin/include/mlir-hsaco/*
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib/cmake/MLIRHsaco" cmake/MLIRHsaco*.cmake
	echo "set(llvm_majors $(major))" > "$(DESTDIR)$(PREFIX)/lib/cmake/MLIRHsaco/MLIRHsacoLLVMVersion.cmake"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/doc/mlir-hsaco" LICENSE
