"""Runs a file's launches before and after mlir-hsaco's passes, and compares the buffers.

Prints how each launch reached global memory, or what went wrong. Unknown flags go to mlir-hsaco.
launches.py describes the comments that state the launches.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from host import COUNTS, FOR_HOST, Host, Mismatch, require_same
from launches import read_launches

PIPELINES = {
    # Our passes, with none of LLVM's between them.
    "alone": ["--llvm-pipeline=verify"],
    **{f"O{level}": [f"-O{level}"] for level in range(4)},
}


@dataclass
class Verdict:
    label: str
    counts_before: Counter[str]
    counts: Counter[str]
    fault: str | None = None

    def __str__(self) -> str:
        counts = " ".join(f"{name}={self.counts[name]}" for name in COUNTS)
        return f"{self.label}: " + (f"WRONG: {self.fault}" if self.fault else counts)


def compile_to(folder: Path, source: Path, flags: list[str]) -> tuple[Path, dict[str, int]]:
    """Returns the folder of stages, and the dynamic LDS that each kernel's launch must add."""
    chip = [] if any(flag.startswith("--chip") for flag in flags) else ["--chip=gfx942"]
    outputs = [f"--dump-dir={folder}/dump", f"--report-dir={folder}/report", "-o", folder / "out"]
    folder.mkdir()
    command = ["mlir-hsaco", source, "--quiet", FOR_HOST, *chip, *flags, *outputs]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"mlir-hsaco failed on {source}:\n{done.stderr}")
    (stages,), (report,) = (folder / "dump").iterdir(), (folder / "report").iterdir()
    kernels = json.loads(report.read_text())["kernels"]
    return stages, {kernel["name"]: kernel["dynamic_lds_bytes"] for kernel in kernels}


def compare(
    host: Host,
    folder: Path,
    source: Path,
    pipelines: list[str],
    flags: list[str],
    sabotage: list[str] | None = None,
) -> Iterator[Verdict]:
    launches = read_launches(source.read_text())
    if not launches:
        sys.exit(f"{source} states no launch")
    references = []
    for pipeline in pipelines:
        stages, added_lds = compile_to(folder / pipeline, source, PIPELINES[pipeline] + flags)
        if not references:
            before = host.load(stages / "0-input.ll")
            for launch in launches:
                try:
                    references.append(host.run(before, launch))
                except Mismatch as fault:
                    sys.exit(f"{source}: {launch.kernel} is wrong before any pass: {fault}")
        final = stages / "4-final.ll"
        if sabotage:
            final.write_text(re.sub(*sabotage, final.read_text()))
        after = host.load(final)
        for launch, reference in zip(launches, references, strict=True):
            label = f"{pipeline} {launch.kernel}"
            try:
                outcome = host.run(after, launch, added_lds[launch.kernel])
                for name, wanted in reference.buffers.items():
                    require_same(name, outcome.buffers[name], wanted)
                yield Verdict(label, reference.counts, outcome.counts)
            except Mismatch as fault:
                yield Verdict(label, reference.counts, Counter(), str(fault))


def fresh_folder(text: str) -> Path:
    shutil.rmtree(text, ignore_errors=True)
    Path(text).mkdir(parents=True)
    return Path(text).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=fresh_folder, help="replaced by the files of this run")
    parser.add_argument("--pipelines", default="alone,O0,O2,O3", help=", ".join(PIPELINES))
    parser.add_argument(
        "--sabotage", nargs=2, metavar=("REGEX", "TEXT"), help="an edit to the passes' result"
    )
    given, flags = parser.parse_known_args()
    host, pipelines = Host(given.folder), given.pipelines.split(",")
    verdicts = list(compare(host, given.folder, given.source, pipelines, flags, given.sabotage))
    print(*verdicts, sep="\n")
    faults = [str(verdict) for verdict in verdicts if verdict.fault]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
