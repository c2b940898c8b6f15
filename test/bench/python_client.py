"""python_client.py CHIP FILE...: compiles each file, and logs how long each call took."""

import sys
import time
from pathlib import Path

import mlir_hsaco

chip, *paths = sys.argv[1:]
for source in [Path(path).read_text() for path in paths]:
    start = time.perf_counter()
    mlir_hsaco.compile(source, chip=chip)
    print(f"call took {(time.perf_counter() - start) * 1000}", file=sys.stderr, flush=True)
