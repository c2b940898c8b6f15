"""Runs a program with its kernels on the host. Prints its output and the stand-in's counts."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "generated"))

from run import Failure, Runner  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("program", type=Path)
parser.add_argument("options", nargs="?", default="")
parser.add_argument("--unlinked", action="store_true", help="run the kernels as they are lowered")
given = parser.parse_args()

with tempfile.TemporaryDirectory() as name:
    runner = Runner(Path(shutil.which("mlir-hsaco")).parent, Path(name))
    folder = Path(name, "program")
    try:
        runner.compile(given.program.resolve(), given.options, folder)
        for stages in (folder / "dump").iterdir() if given.unlinked else []:
            shutil.copy(stages / "1-prepared.ll", stages / "4-final.ll")
        runner.link(folder)
        outcome = runner.run(folder)
    except Failure as failure:
        sys.exit(str(failure))
print(outcome.printed, *(f"{name}={count}" for name, count in outcome.counts.items()))
