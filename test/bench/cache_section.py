"""What the caches and `split-kernels` gain, and what they cost where they cannot help."""

import tempfile
from pathlib import Path

from cases import Case, empty_cache, print_cases
from chart import Bar, draw_chart
from compilers import Failure, Input
from kernel_edit import KernelEditor
from report import Row, heading, paragraph, table, times
from settings import Settings
from timing import Contender, interleave, measure

SPLIT = "split-kernels=true"


def beside_peer(settings: Settings, source: Input, cases: dict[str, Contender]) -> list[Case]:
    compilers = settings.compilers
    references = {"plain": compilers.plain(source), "peer": compilers.peer(source)}
    series = interleave({**references, **cases}, settings.runs, compilers.environment)
    return [
        Case(f"{source.name}, {title}", series["plain"], series[title], series["peer"])
        for title in cases
    ]


def model_cases(settings: Settings, model: Input, scratch: Path) -> list[Case]:
    ours = settings.compilers.ours
    cases: dict[str, Contender] = {
        "new process, no disk cache": ours(model),
        "warm disk cache": ours(model, empty_cache(scratch)),
    }
    return beside_peer(settings, model, cases)


def many_kernel_cases(settings: Settings, source: Input, scratch: Path) -> list[Case]:
    ours = settings.compilers.ours
    editor = KernelEditor(settings.compilers, source, scratch, versions=settings.runs + 1)
    # Filled from the file as it was, so that each version misses on its own edit alone.
    warm_split = f"{SPLIT} {empty_cache(scratch)}"
    measure(ours(source, warm_split), settings.compilers.environment)
    cases: dict[str, Contender] = {
        "warm disk cache": ours(source, empty_cache(scratch)),
        "split, empty disk cache": lambda _: ours(source, f"{SPLIT} {empty_cache(scratch)}"),
        "split, one kernel edited": lambda number: ours(editor.version(number), warm_split),
    }
    return beside_peer(settings, source, cases)


def extra_cost_rows(
    settings: Settings, source: Input, title: str, reference: Contender, cases: dict[str, Contender]
) -> list[Row]:
    compilers = settings.compilers
    references = {"plain": compilers.plain(source), "reference": reference}
    series = interleave({**references, **cases}, settings.runs, compilers.environment)
    net = series["reference"].less(series["plain"])
    extras = {case: series[case].less(series["reference"]) for case in cases}
    return [
        [f"{title}, {case}", str(net), str(extra), f"{extra.value / net.value:+.1%}"]
        for case, extra in extras.items()
    ]


def miss_rows(settings: Settings, source: Input, scratch: Path) -> list[Row]:
    ours = settings.compilers.ours
    misses: dict[str, Contender] = {
        "in memory": ours(source),
        "on disk too": lambda _: ours(source, empty_cache(scratch)),
    }
    return extra_cost_rows(settings, source, source.name, ours(source, "cache=false"), misses)


def binary_pass_rows(settings: Settings, model: Input) -> list[Row]:
    ours = settings.compilers.ours
    rows = []
    for options in ["cache=true", "cache=false"]:
        binary: dict[str, Contender] = {f"`{options}`": ours(model, options, "gpu-to-hsaco-binary")}
        rows += extra_cost_rows(settings, model, model.name, ours(model, options), binary)
    return rows


def write_chart(cases: list[Case], path: Path) -> None:
    bars = [Bar(case.title, case.speed or 0.0, times(case.speed)) for case in cases]
    path.parent.mkdir(parents=True, exist_ok=True)
    title = "Speed as a multiple of gpu-module-to-binary's, less parsing and printing"
    path.write_text(draw_chart(title, bars), encoding="utf-8")


def run(settings: Settings) -> None:
    heading("Caches")
    model, many_kernels = settings.input_named("model"), settings.input_named("manykernels")
    if not model or not many_kernels:
        reason = "it needs inputs with `model` and `manykernels` in their names"
        if settings.chart:
            raise Failure(f"cannot draw the chart: {reason}")
        paragraph(f"Skipped: {reason}.")
        return

    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        scratch = Path(folder)
        paragraph(
            "Milliseconds, each run in a new process. Speed is the peer's time over ours, net and "
            "for the whole process. Split means `split-kernels`. Each round of the last case makes "
            "a new edit, to another kernel, and the cache holds all the others. The peer compiles "
            "the unedited file."
        )
        cases = model_cases(settings, model, scratch)
        cases += many_kernel_cases(settings, many_kernels, scratch)
        print_cases(cases)
        if settings.chart:
            write_chart(cases, settings.chart)

        paragraph("What a miss adds to `cache=false`. Fixed costs show most on the smallest file.")
        smallest = min(settings.inputs, key=lambda source: source.path.stat().st_size)
        rows = miss_rows(settings, many_kernels, scratch) + miss_rows(settings, smallest, scratch)
        table(["Miss", "No cache, net", "Added", "Change"], rows)

    paragraph("What `gpu-to-hsaco-binary` adds to the time of `gpu-to-hsaco`.")
    table(["Case", "`gpu-to-hsaco`, net", "Added", "Change"], binary_pass_rows(settings, model))
