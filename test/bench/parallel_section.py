"""What compiling one module's kernels side by side gains, and what it costs."""

import heapq
import re
from statistics import median

from compilers import Failure, Input
from report import Row, heading, paragraph, table, times
from settings import Settings
from stages_section import MILLISECONDS
from timing import Series, interleave, speedup

CLOSED_PART = re.compile(r":part\{[^}]*\}: close time\.busy=([\d.]+)(\w+)")
CORES = [4, 8, 16]


def time_on(cores: int, parts: list[float]) -> float:
    """Each part, in its turn, goes to the core that is free first."""
    ends = [0.0] * cores
    for part in parts:
        heapq.heapreplace(ends, ends[0] + part)
    return max(ends)


def project(settings: Settings, source: Input) -> None:
    compilers, alone = settings.compilers, "--mlir-disable-threading"
    commands = {
        "plain": [*compilers.plain(source), alone],
        "ours": [*compilers.ours(source, "cache=false"), alone],
        "peer": compilers.peer(source),
    }
    series = interleave(commands, settings.runs, compilers.environment | {"MLIR_HSACO_LOG": "info"})
    rounds = [
        [float(time) * MILLISECONDS[unit] for time, unit in CLOSED_PART.findall(it.stderr)]
        for it in series["ours"].samples
    ]
    parts = [median(same) for same in zip(*rounds, strict=True)]
    if not parts:
        raise Failure(f"{source.path} was compiled in one piece")
    serial = series["ours"].less(series["plain"]).value - sum(parts)
    peer = series["peer"].less(series["plain"]).value
    paragraph(
        f"On one thread, its {len(parts)} parts take {min(parts):.0f} to {max(parts):.0f} ms each, "
        f"and all else {serial:.0f} ms. These figures are upper bounds, computed from those "
        "times and not measured."
    )
    speeds = [times(peer / (serial + time_on(cores, parts))) for cores in CORES]
    table(["Cores", *map(str, CORES)], [["Speed, net", *speeds]])


def row_of(title: str, ours: Series, series: dict[str, Series]) -> Row:
    plain, peer = series["plain"], series["peer"]
    processor = ours.processor_milliseconds - plain.processor_milliseconds
    speed = speedup(peer.less(plain), ours.less(plain))
    memory = ours.peak_mib / peer.peak_mib
    return [title, str(ours.less(plain)), f"{processor:.0f}", times(speed), times(memory)]


def run(settings: Settings) -> None:
    heading("One module on several cores")
    compilers, source = settings.compilers, settings.input_named("manykernels")
    if not source:
        paragraph("Skipped: it needs an input with `manykernels` in its name.")
        return
    cases = {
        "By default": compilers.ours(source),
        "`split-kernels=false`": compilers.ours(source, "split-kernels=false"),
    }
    commands = {"plain": compilers.plain(source), "peer": compilers.peer(source), **cases}
    series = interleave(commands, settings.runs, compilers.environment)
    paragraph(f"Net milliseconds for `{source.name}`, cold. Memory is our peak over the peer's.")
    rows = [row_of(title, series[title], series) for title in cases]
    rows.append(row_of("The peer", series["peer"], series)[:3])
    table(["Case", "Wall", "Processor", "Speed", "Memory"], rows)
    project(settings, source)
