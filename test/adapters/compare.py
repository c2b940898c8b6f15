"""Prints the tables of docs/adapters.md: each project's own back end against ours.

The front end runs once for each kernel and chip. Each round then runs the project's own step and
ours on that same input, in turn, with no cache. A time is the least over the rounds, of the CPU
time of this process and its children. Resources are read from the code objects.
"""

import argparse
import importlib
import resource
import statistics
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import environment
import mlir_hsaco
import mlir_hsaco.tinygrad
from objects import section

PROJECTS = ("triton", "flydsl", "tinygrad")


@dataclass
class Result:
    kernel: mlir_hsaco.Kernel
    instructions: bytes
    seconds: float


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def time_step(step: Callable[[], bytes]) -> tuple[bytes, float]:
    start = cpu_seconds()
    return step(), cpu_seconds() - start


def measure(
    step: Callable[[], bytes], adapter: Any, options: dict[str, Any], lds: int, rounds: int
) -> list[Result]:
    """Returns the project's result, and ours."""
    own, ours = [], []
    for _ in range(rounds):
        own.append(time_step(step))
        adapter.install(cache=False, **options)
        if adapter is mlir_hsaco.tinygrad:
            step()  # The first call after an install also makes the renderer.
        ours.append(time_step(step))
        adapter.uninstall()
    results = []
    for data, seconds in (min(runs, key=lambda run: run[1]) for runs in (own, ours)):
        (kernel,) = mlir_hsaco.inspect(data, dynamic_lds_bytes=lds).kernels
        results.append(Result(kernel, section(data, ".text"), seconds))
    return results


def spills(kernel: mlir_hsaco.Kernel) -> int:
    return kernel.vgpr_spills + kernel.sgpr_spills


FIGURES: dict[str, Callable[[Result], int]] = {
    "VGPRs": lambda result: result.kernel.vgprs,
    "Spills": lambda result: spills(result.kernel),
    "Waves": lambda result: result.kernel.occupancy,
    "ms": lambda result: round(result.seconds * 1000),
}


def cells(own: Result, ours: Result) -> list[str]:
    texts = []
    for title, figure in FIGURES.items():
        theirs, mine = figure(own), figure(ours)
        is_loss = mine < theirs if title == "Waves" else mine > theirs
        text = str(mine) if mine == theirs else f"{theirs} → {mine}"
        texts.append(f"**{text}**" if is_loss else text)
    return texts


def print_table(project: str, names: list[str], options: dict[str, Any], rounds: int) -> None:
    kernels = importlib.import_module(f"{project}_kernels")
    adapter = importlib.import_module(f"mlir_hsaco.{project}")
    titles = [*FIGURES]
    header = [
        f"{chip} {it}" if it == titles[0] else it for chip in environment.CHIPS for it in titles
    ]
    print(f"\n| {project} | {' | '.join(header)} |\n| --- |{' ---: |' * len(header)}")
    ratios, identical = [], 0
    for name in kernels.KERNELS:
        if names and name not in names:
            continue
        row = []
        for chip in environment.CHIPS:
            # Triton's launches allocate its LDS, so the code object does not state it.
            lds = kernels.compile_kernel(name, chip).metadata.shared if project == "triton" else 0
            own, ours = measure(kernels.prepare_step(name, chip), adapter, options, lds, rounds)
            row += cells(own, ours)
            identical += own.instructions == ours.instructions
            ratios.append(ours.seconds / own.seconds)
        print(f"| `{name}` | {' | '.join(row)} |", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(
            f"\nOur time over {project}'s: {mean:.2f}, from {min(ratios):.2f} to {max(ratios):.2f}"
        )
        print(f"The same instructions: {identical} of {len(ratios)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--project", choices=PROJECTS, action="append", help="default: all")
    parser.add_argument("--kernel", action="append", default=[], help="default: all")
    parser.add_argument("--on-spill", default="ignore", choices=["ignore", "retry"])
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", mlir_hsaco.CompileWarning)
    with tempfile.TemporaryDirectory() as folder:
        environment.prepare(Path(folder))
        for project in arguments.project or PROJECTS:
            if lack := environment.lack_of(project):
                sys.exit(lack)
            options = {"on_spill": arguments.on_spill}
            print_table(project, arguments.kernel, options, arguments.rounds)


if __name__ == "__main__":
    main()
