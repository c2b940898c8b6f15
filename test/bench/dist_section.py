"""The self-contained command beside the peer, and the wheel in a process that is warm."""

import re
import sys
import tempfile
import zipfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median

from compilers import Failure
from report import Row, heading, paragraph, table, times
from settings import Settings
from stages_section import LLVM_STAGES, stage_times
from timing import interleave, measure
from workloads import BUILD, GENERATED_CHIP, lower, module, numbered_kernel

DIST = Path(__file__).resolve().parents[2] / "build" / "dist"
CLIENT = Path(__file__).with_name("python_client.py")
WARM_UP_CALLS, CALLS = 3, 40
WAYS_TO_CALL = ["Compiler.compile", "compile"]


def time_command(settings: Settings) -> None:
    compilers = settings.compilers
    paragraph("Milliseconds for the whole process, with default options. The model is left out.")
    out = BUILD / "objects"
    out.mkdir(parents=True, exist_ok=True)
    rows: list[Row] = []
    ratios = []
    for source in settings.inputs:
        if "model" in source.name or not compilers.peer_objects(source):
            continue
        ours = [str(DIST / "mlir-hsaco"), str(source.path), "--chip", source.chip, "-o", str(out)]
        commands = {"ours": ours, "peer": compilers.peer(source)}
        series = interleave(commands, settings.runs, compilers.environment)
        own, peer = series["ours"].milliseconds, series["peer"].milliseconds
        ratios.append(peer / own)
        rows.append([source.name, f"{own:.1f}", f"{peer:.1f}", times(peer / own)])
    rows.append(["**Geometric mean**", "", "", times(geometric_mean(ratios))])
    table(["File", "The command", "Peer", "Speed"], rows)


def calls_in(command: list[str], environment: dict[str, str]) -> list[tuple[str, float]]:
    """Each warm call's log and its milliseconds."""
    pieces = re.split(r"call took (\S+)", measure(command, environment).stderr)
    return list(zip(pieces[:-1:2], map(float, pieces[1::2]), strict=True))[WARM_UP_CALLS:]


def time_python(settings: Settings) -> None:
    sources = [
        lower(f"small-{number}", GENERATED_CHIP, module("small", [numbered_kernel(number)]))
        for number in range(WARM_UP_CALLS + CALLS)
    ]
    arguments = [GENERATED_CHIP, *(str(it.path) for it in sources)]
    (wheel,) = DIST.glob("*.whl")
    whole: dict[str, list[float]] = defaultdict(list)
    shares: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory(prefix="bench-") as folder, zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        environment = settings.compilers.environment | {"PYTHONPATH": folder}
        for _, how in product(range(settings.runs), WAYS_TO_CALL):
            command = [sys.executable, str(CLIENT), how, *arguments]
            whole[how] += [time for _, time in calls_in(command, environment)]
            for log, time in calls_in(command, environment | {"MLIR_HSACO_LOG": "info"}):
                shares[how].append(sum(stage_times(log)[it] for it in LLVM_STAGES) / time)
    commands = {
        "plain": settings.compilers.plain(sources[0]),
        "peer": settings.compilers.peer(sources[0]),
    }
    series = interleave(commands, settings.runs, settings.compilers.environment)
    paragraph(
        "Milliseconds for a call from Python on a small lowered kernel that is new each time, "
        "in a process that has compiled before. All else is what a call adds to the time of the "
        "optimiser and the back end, in other runs that have the log on. The peer's time is net, "
        "in a new process."
    )
    peer = series["peer"].less(series["plain"]).value
    rows = [
        [
            f"`{how}`",
            f"{median(whole[how]):.2f}",
            f"{1 / median(shares[how]) - 1:+.0%}",
            f"{peer:.1f}",
        ]
        for how in WAYS_TO_CALL
    ]
    table(["Call", "Time", "All else", "Peer"], rows)


def run(settings: Settings) -> None:
    heading("The self-contained build")
    if not (DIST / "mlir-hsaco").is_file():
        raise Failure(f"there is nothing in {DIST}: run `make dist`")
    time_command(settings)
    time_python(settings)
