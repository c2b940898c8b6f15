"""Checks that imports go one way in every crate of a Cargo workspace. See docs/architecture.md."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from rust_imports import Crate, Import

LAYERED_ROOT = Path("rust-hooks/src/lib.rs")
MANUAL = Path("docs/architecture.md")
TABLE_HEADER = "| `rust-hooks/src/` |"


def crate_roots() -> list[Path]:
    command = ["cargo", "metadata", "--format-version=1", "--no-deps", "--offline"]
    roots = []
    for package in json.loads(subprocess.check_output(command))["packages"]:
        for target in package["targets"]:
            if target["kind"][0] not in ("bench", "custom-build", "example", "test"):
                roots.append(Path(os.path.relpath(target["src_path"])))
    return sorted(roots)


def describe(path: Import) -> str:
    return f"{path.file}:{path.line}: `{path.source}` imports `{path.name}`"


def imports_through_root(crate: Crate) -> Iterator[str]:
    for path in crate.imports:
        if path.name not in crate.modules:
            yield f"{describe(path)} through the crate's root"


def imports_between_modules(crate: Crate) -> Iterator[Import]:
    for path in crate.imports:
        if path.name in crate.modules and path.name != path.source:
            yield path


def cycles(crate: Crate) -> Iterator[str]:
    """Reports the imports of one cycle, if there is any."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    first_imports: dict[tuple[str, str], Import] = {}
    for path in imports_between_modules(crate):
        sorter.add(path.name, path.source)
        first_imports.setdefault((path.source, path.name), path)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        for edge in zip(cycle, cycle[1:], strict=False):
            yield f"{describe(first_imports[edge])} in the cycle {' -> '.join(cycle)}"


def read_rows() -> dict[str, int]:
    """The row of each module that the first column of the manual's table names."""
    _, _, after_header = MANUAL.read_text(encoding="utf-8").partition("\n" + TABLE_HEADER)
    rows = {}
    for row, line in enumerate(after_header.splitlines()[1:]):
        if not line.startswith("|"):
            break
        for module in re.findall(r"`(\w+)(?:/|\.rs)?`", line.split("|")[1]):
            rows[module] = row
    return rows


def departures_from_table(crate: Crate) -> Iterator[str]:
    rows = read_rows()
    if not rows:
        yield f"{MANUAL}: there is no table that starts with {TABLE_HEADER}"
        return
    for module in crate.modules:
        if module not in rows:
            yield f"{MANUAL}: the table lacks `{module}`"
    for module in rows:
        if module not in crate.modules:
            yield f"{MANUAL}: the table has `{module}`, which is not a module"
    for path in imports_between_modules(crate):
        if path.source not in rows or path.name not in rows:
            continue
        if rows[path.name] < rows[path.source]:
            yield f"{describe(path)}, which is above it in {MANUAL}"
        elif rows[path.name] == rows[path.source]:
            yield f"{describe(path)}, which is on the same row in {MANUAL}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    os.chdir(parser.parse_args().workspace)

    faults: list[str] = []
    for root in crate_roots():
        crate = Crate(root)
        print(f"{root}: {len(crate.modules)} modules, {len(crate.imports)} imports")
        faults += imports_through_root(crate)
        faults += cycles(crate)
        if root == LAYERED_ROOT:
            faults += departures_from_table(crate)
    sys.stdout.flush()
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
