"""The files under test, from `make dist` or `make release`."""

from pathlib import Path

from inputs import DIST, HERE, run

import mlir_hsaco

COMMAND, LIBRARY = DIST / "mlir-hsaco", DIST / "libmlir_hsaco_c.so"
EXTENSION = Path(mlir_hsaco._native.__file__)
BINARIES = [COMMAND, LIBRARY, EXTENSION]
(WHEEL,) = DIST.glob("*.whl")


def build(source, program, *more_flags):
    """A C program that uses the library."""
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{DIST}/include"]
    run("cc", *flags, *more_flags, HERE / source, "-o", program, LIBRARY, f"-Wl,-rpath,{DIST}")
    return program
