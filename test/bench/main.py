"""Measures the plugin beside its peer, MLIR's gpu-module-to-binary, and prints Markdown."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

import accesses_section
import cache_section
import cold_section
import dist_section
import growth_section
import leak_section
import one_flag_section
import parallel_section
import quality_section
import scaling_section
import stages_section
from compilers import Failure, inputs_in, set_up_compilers
from machine import describe_machine
from report import heading, paragraph
from settings import Settings
from timing import METHOD
from workloads import own_inputs

SECTIONS: dict[str, Callable[[Settings], None]] = {
    "one-flag": one_flag_section.run,
    "cold": cold_section.run,
    "dist": dist_section.run,
    "parallel": parallel_section.run,
    "stages": stages_section.run,
    "cache": cache_section.run,
    "quality": quality_section.run,
    "accesses": accesses_section.run,
    "growth": growth_section.run,
    "scaling": scaling_section.run,
    "leak": leak_section.run,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--plugin", type=Path, required=True, metavar="FILE")
    add("--corpus", type=Path, metavar="DIR", help="lowered NAME.CHIP.mlir files to use instead")
    add("--runs", type=int, default=9, metavar="N", help="fewest rounds (default: %(default)s)")
    add("--only", default=",".join(SECTIONS), metavar="SECTION,...", help="of %(default)s")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the cache section's cases")
    arguments = parser.parse_args()

    arguments.only = arguments.only.split(",")
    if unknown := [name for name in arguments.only if name not in SECTIONS]:
        parser.error(f"there is no section '{unknown[0]}'; choose from {', '.join(SECTIONS)}")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if arguments.chart and "cache" not in arguments.only:
        parser.error("--chart needs the cache section")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with set_up_compilers(arguments.plugin) as compilers:
        inputs = inputs_in(arguments.corpus) if arguments.corpus else own_inputs()
        settings = Settings(compilers, inputs, arguments.runs, arguments.chart)
        heading("Machine and method")
        describe_machine(settings, "a corpus" if arguments.corpus else "the project's own kernels")
        paragraph(METHOD)
        for name in arguments.only:
            SECTIONS[name](settings)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
