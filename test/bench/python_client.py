"""python_client.py HOW CHIP FILE...: compiles each file, and logs how long each call took.

HOW is `compile` for the package's function, or `Compiler.compile` for one compiler's method.
"""

import sys
import time
from functools import partial
from pathlib import Path

import mlir_hsaco

how, chip, *paths = sys.argv[1:]
compiler = mlir_hsaco.Compiler(chip=chip)
call = partial(mlir_hsaco.compile, chip=chip) if how == "compile" else partial(compiler.compile)
for source in [Path(path).read_text() for path in paths]:
    start = time.perf_counter()
    call(source)
    print(f"call took {(time.perf_counter() - start) * 1000}", file=sys.stderr, flush=True)
