"""Builds a library for the host from the final LLVM IR of a program's kernels."""

import re
import subprocess
import sys
import zlib
from pathlib import Path

VALUES_INPUTS = Path(__file__).resolve().parents[3] / "values" / "Inputs"
sys.path.append(str(VALUES_INPUTS))

from ir_text import bracketed, leading_type, split_list  # noqa: E402
from retarget import LDS_SLOT, LDS_SLOTS, LDS_START, retarget  # noqa: E402

# What hip/launch.c must know of the retargeted code.
C_DEFINITIONS = [f"-DLDS_START={LDS_START}", f"-DLDS_BYTES={LDS_SLOT * LDS_SLOTS}"]
ARGUMENT_KINDS = {"i1": "1", "i8": "1", "i16": "2", "i32": "4", "i64": "8", "ptr": "p"}
KERNEL = re.compile(r"^define [^@]*amdgpu_kernel [^@]*(@[\w.$]+)", re.M)
DEFINITION = re.compile(r"^(?:define [^@]*|(?=\S+ = ))@([\w.$]+)", re.M)


def argument_kind(parameter: str) -> str:
    return "n" if " noalias " in parameter else ARGUMENT_KINDS[leading_type(parameter).split()[0]]


def signatures(ir: str) -> list[str]:
    """A string for each kernel, from which hip/launch.c learns the sizes of its arguments."""
    strings = []
    for kernel in KERNEL.finditer(ir):
        parameters = split_list(bracketed(ir, kernel.end())[1:-1])
        kinds = "".join(map(argument_kind, parameters))
        strings.append(f'{kernel[1]}.signature = constant [{len(kinds) + 1} x i8] c"{kinds}\\00"')
    return strings


def host_module(ir: str, prefix: str) -> str:
    text = retarget(ir.replace("@llvm.amdgcn.workgroup.id.", "@llvm.amdgcn.grid.position."))
    text = "\n".join([text, *signatures(ir)])
    defined = set(DEFINITION.findall(text))
    return re.sub(
        r"@([\w.$]+)", lambda it: f"@{prefix}.{it[1]}" if it[1] in defined else it[0], text
    )


def build_kernel_library(dump: Path, stand_in: Path, library: Path) -> None:
    """All the modules go into one file, since starting a tool costs more than its work."""
    modules = {}
    for stages in sorted(dump.iterdir()):
        prefix = f"m{zlib.crc32((stages / '6-code-object.hsaco').read_bytes()):08x}"
        modules[prefix] = host_module((stages / "4-final.ll").read_text(), prefix)
    declarations, definitions = {}, []
    for line in "\n".join(modules.values()).splitlines():
        if line.startswith("declare"):
            declarations[re.search(r"@[\w.$]+", line)[0]] = line
        else:
            definitions.append(line)

    source, object_ = library.with_suffix(".ll"), library.with_suffix(".o")
    source.write_text("\n".join([*declarations.values(), *definitions]))
    # The host's optimiser stays off, so that the IR runs as it is written. The fast instruction
    # selector loses pointers that pass through no-op casts.
    flags = ["-O0", "--fast-isel=false", "--relocation-model=pic", "--filetype=obj"]
    subprocess.run(["llc", *flags, source, "-o", object_], check=True)
    subprocess.run(
        ["ld.lld", "-shared", "-Bsymbolic", object_, stand_in, "-o", library], check=True
    )
