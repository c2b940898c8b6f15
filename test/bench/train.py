"""train.py COMMAND: runs the command on the project's own kernels, for BOLT to profile."""

import os
import sys

from compilers import Failure, output_of
from workloads import BUILD, KERNELS, own_inputs

# Each generation has its own paths through the back end.
CHIPS = ["gfx90a", "gfx942", "gfx1100", "gfx1201"]


def train(command: str) -> None:
    # The user's cache would spare it the work.
    environment = {name: text for name, text in os.environ.items() if "MLIR_HSACO_" not in name}

    def run(*arguments: object) -> None:
        output_of([command, *map(str, arguments), "-o", str(BUILD / "trained")], environment)

    for source in own_inputs():
        run(source.path, "--chip", source.chip, "--emit", "mlir")
    # These are yet to be lowered.
    for path in sorted(KERNELS.parent.glob("loops/*.mlir")):
        run(path, "--chip", ",".join(CHIPS), "--bundle", "-O3", "-g")


if __name__ == "__main__":
    try:
        train(sys.argv[1])
    except Failure as failure:
        sys.exit(f"error: {failure}")
