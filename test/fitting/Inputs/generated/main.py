"""Checks that generated programs print the same however their kernels are fitted to launches.

LLVM's tools must be on PATH. A program that fails is left in the folder, as SEED.mlir.
"""

import argparse
import shutil
import sys
from collections import Counter, defaultdict
from pathlib import Path

from generate import Program, generate
from run import Failure, Outcome, Runner

# The first is the reference.
OPTIONS = {
    "none": "fit-launches=none",
    "default": "",
    "all": "fit-launches=all",
    "level-3": "fit-launches=all opt-level=3",
    "narrow": "fit-launches=all index-bitwidth=32",
}


class Checker:
    def __init__(self, built: Path, folder: Path) -> None:
        self.runner, self.folder = Runner(built, folder), folder
        self.totals: dict[str, Counter[str]] = defaultdict(Counter)

    def build(self, program: Program, name: str, with_false_noalias: bool = False) -> Path:
        source, folder = self.folder / "program.mlir", self.folder / name
        source.write_text(program.text)
        self.runner.compile(source, OPTIONS[name], folder)
        if with_false_noalias:
            self.runner.add_false_noalias(folder)
        self.runner.link(folder)
        return folder

    def run_like(self, reference: Outcome, folder: Path, **variables: str) -> Outcome:
        outcome = self.runner.run(folder, **variables)
        if outcome.printed != reference.printed:
            raise Failure(f"prints {outcome.printed.split()}, not {reference.printed.split()}")
        return outcome

    def first_failure(self, program: Program, names: list[str]) -> tuple[str, Failure] | None:
        """The name of the first options with which the program goes wrong, and how it does."""
        for name in names:
            if name == "narrow" and program.index_bits > 32:
                continue
            try:
                folder = self.build(program, name)
                if name == "none":
                    outcome = reference = self.runner.run(folder)
                else:
                    outcome = self.run_like(reference, folder)
                if name == "default":
                    self.run_like(reference, folder, STAND_IN_NEWEST_FIRST="1")
            except Failure as failure:
                return name, failure
            self.totals[name].update(outcome.counts)
        return None

    def reduce(self, seed: int, name: str) -> Program:
        """Omits each step without which the program still fails with the same options."""
        program, omitted = generate(seed), frozenset()
        for step in list(program.steps):
            if step in program.steps:
                smaller = generate(seed, omitted | {step})
                found = self.first_failure(smaller, list(dict.fromkeys(["none", name])))
                if found and found[0] == name:
                    program, omitted = smaller, omitted | {step}
        return program

    def check(self, seed: int, reduces: bool) -> bool:
        program = generate(seed)
        found = self.first_failure(program, list(OPTIONS))
        if found:
            print(f"seed {seed}: {found[0]}: {found[1]}", flush=True)
            saved = self.reduce(seed, found[0]) if reduces else program
            (self.folder / f"{seed}.mlir").write_text(saved.text)
        return not found

    def sabotage(self, seed: int, kind: str) -> None:
        """Prints what becomes of the fitted program with a false `noalias`, or without a wait."""
        program = generate(seed)
        folder = self.build(program, "default")
        reference = self.runner.run(folder)
        if kind == "noalias":
            self.build(program, "default", with_false_noalias=True)
            trials = {"noalias": {}}
        else:
            waits = range(1, reference.counts["waits"] + 1)
            trials = {f"wait {wait}": {"STAND_IN_DROPPED_WAIT": str(wait)} for wait in waits}
        for label, variables in trials.items():
            try:
                self.run_like(reference, folder, **variables)
                print(f"seed {seed}: {label}: harmless")
            except Failure as failure:
                print(f"seed {seed}: {label}: caught: {failure}")


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="replaced by the files of this run")
    parser.add_argument("seeds", type=seed_range, nargs="+", help="such as 7, or 1-200")
    parser.add_argument("--built", type=Path, required=True, help="such as target/release")
    parser.add_argument("--reduce", action="store_true", help="shorten the programs that fail")
    parser.add_argument("--sabotage", choices=["noalias", "wait"], help="show what is caught")
    given = parser.parse_args()
    shutil.rmtree(given.folder, ignore_errors=True)
    given.folder.mkdir(parents=True)
    checker = Checker(given.built.resolve(), given.folder.resolve())
    seeds = [seed for seeds in given.seeds for seed in seeds]

    if given.sabotage:
        for seed in seeds:
            checker.sabotage(seed, given.sabotage)
        return
    failed = sum(not checker.check(seed, given.reduce) for seed in seeds)
    for name, counts in checker.totals.items():
        print(f"{name}:", *(f"{key}={count}" for key, count in counts.items()))
    print(f"{len(seeds)} programs ran, and {failed} failed")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
