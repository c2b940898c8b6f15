"""lit settings. `make test` runs this suite; after `make build`, so does `lit test/FOLDER`."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
root = tests.parent
built = Path(os.environ.get("CARGO_TARGET_DIR", root / "target")).resolve() / "release"
default_llvm = subprocess.check_output([root / "scripts" / "find-llvm.sh"], text=True).strip()
llvm_config = os.environ.get("LLVM_CONFIG", default_llvm)
llvm = Path(subprocess.check_output([llvm_config, "--prefix"], text=True).strip())
major = subprocess.check_output([llvm_config, "--version"], text=True).split(".")[0]

config.name = "mlir-hsaco"
config.available_features.add(f"llvm-{major}")
# The tests are written for bash, which lit 23 takes only if it is told twice.
insisting = {} if major == "22" else {"force_execute_external": True}
config.test_format = lit.formats.ShTest(execute_external=True, **insisting)
config.suffixes = [".mlir", ".ll", ".test"]
config.excludes = ["Inputs", "bench", "dist", "packaging", "python", "tools"]
config.test_source_root = str(tests)
config.test_exec_root = str(root / "build" / "test")

config.environment["PATH"] = os.pathsep.join([str(built), str(llvm / "bin"), os.environ["PATH"]])
config.environment["PYTHONPATH"] = str(tests / "tools")
for name in ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "LLVM_CONFIG"]:
    if name in os.environ:
        config.environment[name] = os.environ[name]


def quoted(path):
    return shlex.quote(str(path))


plugin = quoted(built / "libmlir_hsaco.so")
python = quoted(sys.executable)
config.substitutions += [
    ("%hsaco-opt", f"mlir-opt --load-pass-plugin={plugin}"),
    ("%plugin", plugin),
    ("%built", quoted(built)),
    ("%runtime", quoted(built / "libmlir_hsaco_runtime.so")),
    ("%inspect", f"{python} {quoted(tests / 'tools' / 'inspect_objects.py')}"),
    ("%python", python),
    ("%root", quoted(root)),
    ("%llvm", quoted(llvm)),
    ("%{major}", major),
]
