"""Compares the report's occupancy with LLVM's own, over register counts, LDS and group sizes."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# A kernel's work-group size, its LDS bytes and the highest registers that it uses.
CASES = [
    *((size, 0, "v0") for size in [32, 64, 128, 192, 320, 768, 1024]),
    # Whole blocks of LDS on every chip, since LLVM does not round up to those.
    *((size, lds, "v0") for size in [64, 256, 768] for lds in [10240, 20480, 30720, 40960]),
    *((256, 0, f"v{count - 1}") for count in [24, 25, 41, 64, 65, 85, 97, 121, 129, 169, 256]),
    *((256, 0, f"s{count - 1}") for count in [60, 76, 84, 96]),
    (128, 10240, "v70,s80"),
]
AGPR_CASES = [(256, 0, registers) for registers in ["a63", "v40,a40", "v9,a130", "v255,a255"]]


def kernel(index: int, size: int, lds: int, registers: str) -> str:
    clobbers = ",".join(f"~{{{register}}}" for register in registers.split(","))
    store = f"store volatile i8 0, ptr addrspace(3) @lds{index}" if lds else ""
    return f"""
@lds{index} = internal addrspace(3) global [{lds} x i8] poison
define amdgpu_kernel void @k{index}() "amdgpu-flat-work-group-size"="{size},{size}" {{
  call void asm sideeffect "", "{clobbers}"()
  {store}
  ret void
}}"""


def main() -> None:
    chip, *flags = sys.argv[1:]
    cases = CASES + (AGPR_CASES if chip in ["gfx908", "gfx90a", "gfx942", "gfx950"] else [])
    with tempfile.TemporaryDirectory() as folder:
        isa = subprocess.check_output(
            ["mlir-hsaco", "-", "-q", "--emit=isa", "--chip", chip, "--report-dir", folder, *flags],
            input="".join(kernel(index, *case) for index, case in enumerate(cases)),
            text=True,
        )
        (report,) = Path(folder).iterdir()
        ours = [entry["occupancy"] for entry in json.loads(report.read_text())["kernels"]]
    theirs = map(int, re.findall(r"^; Occupancy: (\d+)", isa, re.MULTILINE))
    differences = [
        f"{chip} {flags} {case}: the report says {mine}, LLVM says {llvm}"
        for case, mine, llvm in zip(cases, ours, theirs, strict=True)
        if mine != llvm
    ]
    sys.exit("\n".join(differences) or None)


if __name__ == "__main__":
    main()
