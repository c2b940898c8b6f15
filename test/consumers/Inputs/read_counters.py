"""read_counters.py FINAL.ll: runs stores.mlir's kernels on the host, and prints their counters."""

import ctypes
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "values" / "Inputs"))

from host import Host  # noqa: E402
from launches import Launch  # noqa: E402

host = Host(Path.cwd())
module = host.load(Path(sys.argv[1]).resolve())
for kernel in ["rows", "either"]:
    host.run(module, Launch(kernel, "out, 5", items=8, groups=2))
    print(kernel, ctypes.c_uint64.in_dll(module, f"{kernel}_stores").value)
