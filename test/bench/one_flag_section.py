"""Whole programs through `--gpu-lower-to-hsaco`, beside the stock passes that do the same job."""

import tempfile
from pathlib import Path

from cases import Case, empty_cache, print_cases
from compilers import DEFAULT_LEVEL, Command, Compilers, Input
from report import heading, paragraph
from settings import Settings
from timing import interleave
from workloads import OUTLINING, kernel_lowering, model_with_launches, renamed_layers

LAYERS = 50


def stock_pipeline(compilers: Compilers, source: Input) -> Command:
    passes = [
        *OUTLINING,
        kernel_lowering(source.chip),
        f"rocdl-attach-target{{chip={source.chip} O={DEFAULT_LEVEL}}}",
        "gpu-to-llvm",
        "reconcile-unrealized-casts",
        f'gpu-module-to-binary{{toolkit="{compilers.toolkit}"}}',
    ]
    return [*compilers.plain(source), f"--pass-pipeline=builtin.module({','.join(passes)})"]


def time_cases(settings: Settings, name: str, source: Input, cases: dict[str, str]) -> list[Case]:
    """`cases` has the options for each title."""
    compilers = settings.compilers
    commands = {"plain": compilers.plain(source), "peer": stock_pipeline(compilers, source)}
    for title, options in cases.items():
        commands[title] = compilers.ours(source, options, "gpu-lower-to-hsaco")
    series = interleave(commands, settings.runs, compilers.environment)
    return [Case(f"{name}, {it}", series["plain"], series[it], series["peer"]) for it in cases]


def run(settings: Settings) -> None:
    heading("Whole programs, with one flag")
    paragraph(
        "Milliseconds for `--gpu-lower-to-hsaco`, each run in a new process. The peer is MLIR's "
        "passes for outlining, lowering the kernels and the host code, and compiling. The inputs "
        "are always the project's own."
    )
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        options = {
            "by default": "",
            "warm disk cache": empty_cache(Path(folder)),
            "no cache": "cache=false",
        }
        cases = time_cases(settings, "model", model_with_launches(), options)
    layers = renamed_layers(LAYERS)
    cases += time_cases(settings, f"{LAYERS} equal layers", layers, {"by default": ""})
    print_cases(cases)
