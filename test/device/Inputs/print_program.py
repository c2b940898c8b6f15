"""Prints a program with the first N kernels."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from generate import generate  # noqa: E402
from program import program  # noqa: E402

print(program({it: generate(it) for it in range(int(sys.argv[1]))}, uses_device=True))
