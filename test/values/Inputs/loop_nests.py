"""Generates nests of loops, and runs each before and after the passes with its buffers moved about.

Only the bytes that the input may touch are valid, so a loop that runs no iteration can touch none.
It also compiles without `version-loops`, to see that no kernel is worse off for registers.
"""

import argparse
import ctypes
import itertools
import json
import random
import re
import struct
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from compare import PIPELINES, compile_to, fresh_folder
from host import BUFFERS_START, Host, Mismatch, Shape, require_same
from nest import SIZES, Nest
from retarget import GLOBAL

PLACINGS = ["apart", "equal", "just before", "just after", "over the first", "over the last"]
# Each buffer has a slot of this many bytes, and points at its middle.
SLOT = 1 << 14
ARENA = 6 * SLOT


@dataclass
class Case:
    placing: str
    kernarg: bytes
    valid: list[range]
    iterations: int


def choose_numbers(nest: Nest, chance: random.Random) -> dict[str, int]:
    choices = {
        "count": [0, 1, -1, 2, 3, 3, 5, 5, 9, 9] + [17, 23] * (len(nest.loops) == 1),
        "step": [1, 1, 2, 3],
        "square": [4, 81, 144],
        "stride": [0, 1, 1, -1, 2, -3, 7, -12],
    }
    return {name: chance.choice(choices[name.rstrip("0123456789")]) for name in nest.arguments}


def make_cases(nest: Nest, chance: random.Random) -> list[Case]:
    """For one set of numbers, moves one accumulator to each place near another buffer."""
    numbers = choose_numbers(nest, chance)
    extents, iterations = nest.extents(numbers), len(nest.iterations(numbers))
    moved = chance.choice(nest.accumulators)
    other = chance.choice([it for it in nest.buffers if it is not moved])
    starts = {it.name: BUFFERS_START + SLOT * n + SLOT // 2 for n, it in enumerate(nest.buffers)}
    own, theirs, size = extents[moved.name], extents[other.name], SIZES[moved.type]
    # Rounded away from the other buffer, where the two have different alignments.
    before = (starts[other.name] + theirs.start - own.stop) // size * size
    after = -((own.start - starts[other.name] - theirs.stop) // size) * size
    places = [starts[moved.name], starts[other.name], before, after, before + size, after - size]

    cases = []
    for placing, place in zip(PLACINGS, places, strict=True):
        pointers = starts | {moved.name: place}
        layout = f"<{len(pointers)}Q{len(numbers)}{'q' if nest.index_type == 'i64' else 'i'}"
        kernarg = struct.pack(layout, *pointers.values(), *numbers.values())
        valid = [
            range(at + extents[it].start, at + extents[it].stop) for it, at in pointers.items()
        ]
        cases.append(Case(placing, kernarg, valid, iterations))
    return cases


def initial_memory(nest: Nest, chance: random.Random) -> bytes:
    """It repeats after an odd number of elements, so that the buffers differ."""
    code = {"float": "f", "double": "d"}.get(nest.buffers[0].type)
    if code is None:
        return chance.randbytes(ARENA)
    pattern = struct.pack(f"<251{code}", *(chance.uniform(-1, 1) for _ in range(251)))
    return (pattern * (ARENA // len(pattern) + 1))[:ARENA]


def run(
    host: Host, module: ctypes.CDLL, nest: Nest, case: Case, memory: bytes
) -> tuple[bytes, int]:
    """Returns what memory then holds, and the number of stores."""
    ctypes.memmove(BUFFERS_START, memory, ARENA)
    for part in case.valid:
        host.register(part.start, ctypes.string_at(part.start, len(part)), GLOBAL)
    host.launch(module, nest.name, case.kernarg, Shape(1, (1, 1, 1)))
    return ctypes.string_at(BUFFERS_START, ARENA), host.counts()["stores"]


def kernels_in(folder: Path) -> dict[str, dict[str, int]]:
    (report,) = (folder / "report").iterdir()
    return {it["name"]: it for it in json.loads(report.read_text())["kernels"]}


def find_pressure(kernel: dict[str, int], without: dict[str, int]) -> list[str]:
    grown = [
        it for it in ["scratch_bytes", "vgpr_spills", "sgpr_spills"] if kernel[it] > without[it]
    ]
    return grown + ["occupancy"] * (kernel["occupancy"] < without["occupancy"])


def check_module(
    host: Host, folder: Path, chance: random.Random, flags: list[str], given: argparse.Namespace
) -> Counter[str]:
    nests = [Nest(f"nest{number}", chance, given.early_exits) for number in range(given.kernels)]
    source = folder / "nests.ll"
    source.write_text("".join(nest.to_ir() for nest in nests))
    stages, _ = compile_to(folder / "with", source, flags)
    compile_to(folder / "without", source, [*flags, "--version-loops=false"])
    kernels, plain_kernels = kernels_in(folder / "with"), kernels_in(folder / "without")
    final = stages / "4-final.ll"
    if given.sabotage:
        final.write_text(re.sub(*given.sabotage, final.read_text()))
    before, after = host.load(stages / "0-input.ll"), host.load(final)

    tally: Counter[str] = Counter()
    for nest in nests:
        faults = find_pressure(kernels[nest.name], plain_kernels[nest.name])
        memory = initial_memory(nest, chance)
        tally.update(kernels=1, versioned=kernels[nest.name]["versioned_loops"] > 0)
        for case in itertools.chain(*(make_cases(nest, chance) for _ in range(given.shapes))):
            wanted, stores_before = run(host, before, nest, case, memory)
            tally.update(cases=1, empty=case.iterations == 0, single=case.iterations == 1)
            try:
                seen, stores = run(host, after, nest, case, memory)
                tally[case.placing] += stores < stores_before
                if seen != wanted:
                    require_same("memory", seen, wanted)
            except Mismatch as fault:
                faults.append(f"{case.placing}: {fault}")
        for fault in faults:
            print(f"{source}: {nest.name}: WRONG: {fault}")
        tally["faults"] += len(faults)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=fresh_folder, help="replaced by the files of this run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--modules", type=int, default=3)
    parser.add_argument("--kernels", type=int, default=16, help="in each module")
    parser.add_argument("--shapes", type=int, default=8, help="for each kernel, each in six places")
    parser.add_argument("--early-exits", action="store_true", help="in the innermost loops")
    parser.add_argument("--pipelines", default="alone,O2,O3", help="modules take turns")
    parser.add_argument(
        "--sabotage", nargs=2, metavar=("REGEX", "TEXT"), help="an edit to the passes' result"
    )
    given, flags = parser.parse_known_args()

    host, chance = Host(given.folder), random.Random(given.seed)
    pipelines = itertools.cycle(given.pipelines.split(","))
    tally: Counter[str] = Counter()
    for number in range(given.modules):
        folder = fresh_folder(f"{given.folder}/{number}")
        tally += check_module(host, folder, chance, PIPELINES[next(pipelines)] + flags, given)
    print(f"{tally['kernels']} kernels, {tally['versioned']} versioned")
    print(f"{tally['cases']} cases, {tally['empty']} with no iteration, {tally['single']} with one")
    print("fewer stores:", ", ".join(f"{it} {tally[it]}" for it in PLACINGS))
    sys.exit(f"{tally['faults']} faults" if tally["faults"] else None)


if __name__ == "__main__":
    main()
