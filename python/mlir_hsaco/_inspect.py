"""Reading anyone's code object."""

import os
from pathlib import Path

from . import _native
from ._code_object import CodeObject
from ._stored import Stored


def inspect(
    data: bytes | bytearray | memoryview | CodeObject | os.PathLike[str],
    dynamic_lds_bytes: int = 0,
    *,
    chip: str | None = None,
) -> CodeObject:
    """Reads a code object from any compiler, for its kernels' resources and arguments.

    Each kernel's occupancy is that of a launch with `dynamic_lds_bytes` of dynamic shared memory.
    `chip` picks one code object of a bundle. Bytes that are no code object raise `CompileError`.
    """
    if not 0 <= dynamic_lds_bytes < 1 << 32:
        raise ValueError(f"dynamic_lds_bytes is {dynamic_lds_bytes}, but must be 0 to 2**32 - 1")
    if isinstance(data, os.PathLike):
        data = Path(data).read_bytes()
    contents = data.bytes if isinstance(data, CodeObject) else memoryview(data).tobytes()
    objects = _native.inspect(contents, dynamic_lds_bytes)
    chip = chip and chip.lower()
    wanted = [it for it in objects if chip in (None, it[0], it[0].partition(":")[0])]
    if len(wanted) != 1:
        chips = ", ".join(target for target, _, _ in objects)
        raise ValueError(f"chip must pick one of the code objects, which are for {chips}")
    [(target, contents, report)] = wanted
    return CodeObject(Stored(contents, "", target, "inspected", report), None)
