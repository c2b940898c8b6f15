"""What compiling one module's kernels side by side gains, and what it costs."""

from report import Row, heading, paragraph, table, times
from settings import Settings
from timing import Series, interleave, speedup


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
