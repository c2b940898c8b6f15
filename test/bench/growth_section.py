"""Whether any cost grows faster than its input."""

from code_objects import llvm_tool
from compilers import Command
from large_inputs import AXES, large_input
from report import Row, heading, paragraph, table, times
from settings import Settings
from timing import interleave

# The large inputs take seconds, so a millisecond of noise does not matter.
MOST_RUNS = 3


def milliseconds(settings: Settings, axis: str, count: int) -> dict[str, float]:
    compilers, source = settings.compilers, large_input(axis, count)
    commands: dict[str, Command] = {
        "ours": compilers.ours(source),
        "split": compilers.ours(source, "split-kernels"),
    }
    if axis == "errors":
        # The peer aborts at the first.
        commands = {name: [str(llvm_tool("not")), *it] for name, it in commands.items()}
    else:
        commands["peer"] = compilers.peer(source)
    series = interleave(commands, min(settings.runs, MOST_RUNS), compilers.environment)
    return {name: it.milliseconds for name, it in series.items()}


def run(settings: Settings) -> None:
    heading("Growth")
    paragraph(
        "Milliseconds for the whole process, for modules that are large in one way each. Growth "
        "is the time over that for a quarter of the size. Split is the time with `split-kernels`, "
        "over the default's."
    )
    rows: list[Row] = []
    for axis, (_, count) in AXES.items():
        small, large = (milliseconds(settings, axis, it) for it in (count // 4, count))
        row = [f"{count:,} {axis}"]
        for side in ["ours", "peer"]:
            if side in large:
                row += [f"{large[side]:.0f}", times(large[side] / small[side])]
            else:
                row += ["aborts", ""]
        rows.append([*row, times(large["split"] / large["ours"])])
    table(["Input", "Ours", "Growth", "Peer", "Its growth", "Split"], rows)
