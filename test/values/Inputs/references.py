"""Runs seeded kernels on the host, in lock step, and compares them with plain references.

Prints each case that is wrong, and how many are right. Unknown flags go to mlir-hsaco.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from arithmetic_cases import conversions, powers
from case import Case
from compare import fresh_folder
from host import Host, Mismatch, Shape
from lane_cases import moves
from reduction_cases import reductions

FAMILIES = {it.__name__: it for it in [moves, reductions, conversions, powers]}
STAGES = {"lowered": "0-input.ll", "optimized": "4-final.ll"}


def compile_cases(cases: list[Case], folder: Path, flags: list[str]) -> None:
    kernels = "".join(case.kernel(f"k{index}") for index, case in enumerate(cases))
    source = folder / "cases.mlir"
    source.write_text(f"gpu.module @cases {{\n{kernels}}}\n")
    options = ["--quiet", "--bare-pointers", "--max-work-group-size=1024", "--on-spill=ignore"]
    outputs = [f"--dump-dir={folder}/dump", "-o", folder / "out"]
    if subprocess.run(["mlir-hsaco", source, *options, *outputs, *flags]).returncode:
        sys.exit(f"mlir-hsaco failed on {source}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("families", help=", ".join(FAMILIES))
    parser.add_argument("folder", type=fresh_folder, help="replaced by the files of this run")
    parser.add_argument("--chip", required=True)
    parser.add_argument("--wave", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stage", choices=STAGES, default="optimized")
    parser.add_argument("--only", default="", help="a regular expression for the cases' labels")
    parser.add_argument("--sabotage", nargs=2, metavar=("REGEX", "TEXT"), help="an edit to the IR")
    given, flags = parser.parse_known_args()

    random, cases = Random(given.seed), []
    for family in given.families.split(","):
        cases += [
            it for it in FAMILIES[family](random, given.wave) if re.search(given.only, it.label)
        ]
    target = [f"--chip={given.chip}", f"--features=+wavefrontsize{given.wave}"]
    compile_cases(cases, given.folder, target + flags)
    (stages,) = (given.folder / "dump").iterdir()
    ir = stages / STAGES[given.stage]
    if given.sabotage:
        ir.write_text(re.sub(*given.sabotage, ir.read_text()))

    host, right = Host(given.folder), 0
    module, in_halves = host.load(ir), bool(re.match(r"gfx1[01]", given.chip))
    for index, case in enumerate(cases):
        shape = Shape(1, case.block, given.wave, in_halves)
        try:
            fault = case.first_fault(host.run_on(module, f"k{index}", case.buffers(), shape))
        except Mismatch as mismatch:
            fault = str(mismatch)
        if fault:
            print(f"WRONG: k{index}, {case.label}: {fault}")
        right += not fault
    print(f"{right} of {len(cases)} cases are right")
    sys.exit(right < len(cases) or not cases)


if __name__ == "__main__":
    main()
