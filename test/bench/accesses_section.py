"""How often loops reach global memory, counted by running their final IR on the host."""

import re
import sys
import tempfile
from pathlib import Path

from code_objects import llvm_tool
from compilers import output_of
from report import Row, heading, paragraph, table
from settings import Settings

LOOPS = Path(__file__).resolve().parent / "loops"
HARNESS = LOOPS.parents[1] / "values" / "Inputs" / "compare.py"


def count(settings: Settings, source: Path, flags: list[str]) -> list[str]:
    """The loads and the stores. The harness fails unless the values are the input's."""
    environment = settings.compilers.environment
    folders = [settings.compilers.plugin.parent, llvm_tool("llc").parent, environment["PATH"]]
    environment["PATH"] = ":".join(map(str, folders))
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        command = [sys.executable, "-B", str(HARNESS), str(source), folder, "--pipelines=O2"]
        line = output_of([*command, *flags], environment)
    return re.findall(r"(?:loads|stores)=(\d+)", line)


def run(settings: Settings) -> None:
    heading("Memory accesses")
    paragraph(
        "Accesses to global memory by four work-items, at level 2, without `version-loops` and "
        "with it. The final IR runs on the host, and its values are compared with the input's."
    )
    rows: list[Row] = []
    for source in sorted(LOOPS.glob("*.mlir")):
        without = count(settings, source, ["--version-loops=false"])
        default = count(settings, source, [])
        rows.append([source.stem, without[0], default[0], without[1], default[1]])
    table(["Kernel", "Loads without", "Loads", "Stores without", "Stores"], rows)
