"""Runs generated kernels on a device, and compares their results with the host's."""

import argparse
import sys
from pathlib import Path

from compilers import Failure
from generate import generate
from kernel import Region
from program import program
from reduce import reduce
from run import Fault, Runner


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--built", type=Path, required=True, help="the folder with the plugin and the runtime")
    add("--kernels", type=int, default=2000, help="how many to run (default: 2000)")
    add("--first", type=int, default=0, help="the first kernel's number, which is its seed")
    add("--options", default="", help="pass options, such as 'chip=gfx942 opt-level=3'")
    add("--on-host", action="store_true", help="run both copies on the host")
    add("--runner", help="a command that runs the lowered {program}, in place of mlir-runner")
    add("--per-program", type=int, default=250, help="kernels in each program (default: 250)")
    add("--reduce", type=int, default=3, help="how many failing kernels to reduce (default: 3)")
    add("--save", type=Path, default=Path("build/check-device"), help="where failures go")
    return parser.parse_args()


def reduced(kernel: Region, fault: Fault, runner: Runner) -> Region:
    def failing_among(kernels: list[Region]) -> list[int]:
        faults = runner.run(dict(enumerate(kernels)))
        return sorted(number for number, it in faults.items() if it.kind == fault.kind)

    return reduce(kernel, failing_among)


def save(number: int, kernel: Region, runner: Runner, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"kernel-{number}.mlir"
    header = f"// Fails with --gpu-lower-to-hsaco='{runner.options}'\n"
    path.write_text(header + program({number: kernel}, runner.uses_device))
    return path


def check(arguments: argparse.Namespace) -> int:
    """Returns the number of kernels that failed."""
    built = arguments.built.resolve()
    runner = Runner(built, arguments.options, not arguments.on_host, arguments.runner)
    runner.check_set_up()
    numbers = range(arguments.first, arguments.first + arguments.kernels)
    failures = 0
    for start in range(0, len(numbers), arguments.per_program):
        kernels = {it: generate(it) for it in numbers[start : start + arguments.per_program]}
        for number, fault in sorted(runner.run(kernels).items()):
            print(f"kernel {number}: {fault.kind}: {fault.message}", flush=True)
            kernel = kernels[number]
            if failures < arguments.reduce:
                kernel = reduced(kernel, fault, runner)
                print(f"  reduced from {kernels[number].size()} lines to {kernel.size()}")
            print(f"  saved as {save(number, kernel, runner, arguments.save)}")
            failures += 1
        print(f"{start + len(kernels)} kernels ran, and {failures} failed", flush=True)
    return failures


if __name__ == "__main__":
    try:
        sys.exit(1 if check(parse_arguments()) else 0)
    except Failure as failure:
        sys.exit(f"error: {failure}")
