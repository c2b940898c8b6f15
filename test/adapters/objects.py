"""Reading code objects, ours and the projects' own."""

import struct
import subprocess
import sys
from pathlib import Path


def write_library(path: Path, factor: float) -> None:
    """Writes bitcode that defines `scale`."""
    from triton._C.libtriton import llvm

    text = f"define float @scale(float %x) {{ %y = fmul float %x, {factor}\n ret float %y }}"
    path.write_bytes(llvm.to_bitcode(text, False))


def section(data: bytes, name: str) -> bytes:
    (table,) = struct.unpack_from("<Q", data, 0x28)
    count, names = struct.unpack_from("<HH", data, 0x3C)
    headers = [struct.unpack_from("<I20xQQ", data, table + 64 * index) for index in range(count)]
    for name_offset, offset, size in headers:
        if data.startswith(f"{name}\0".encode(), headers[names][1] + name_offset):
            return data[offset : offset + size]
    raise KeyError(name)


def modes(data: bytes) -> dict[str, int]:
    """What the first descriptor in .rodata says about arithmetic and waves."""
    rsrc1, _, properties = struct.unpack_from("<IIH", section(data, ".rodata"), 48)
    return {
        "rounding and denormals": rsrc1 >> 12 & 0xFF,
        "clamp": rsrc1 >> 21 & 1,
        "IEEE": rsrc1 >> 23 & 1,
        "work-group processor": rsrc1 >> 29 & 1,
        "wave32": properties >> 10 & 1,
    }


def run_python(program: str, folder: Path) -> str:
    """Runs a script that can import this folder's modules, and returns what it prints."""
    script = folder / "script.py"
    script.write_text(f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\n{program}")
    return subprocess.check_output([sys.executable, script], cwd=folder, text=True, timeout=300)
