"""Finds code objects in printed MLIR and reads them with LLVM's own tools."""

import os
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

BLOB = re.compile(r'"((?:\\7FELF|__CLANG_OFFLOAD_BUNDLE__)[^"]*)"')
ESCAPE = re.compile(rb"\\(\\|[0-9A-F]{2})")


@cache
def llvm_tool(name: str) -> Path:
    finder = Path(__file__).resolve().parents[2] / "scripts" / "find-llvm.sh"
    config = os.environ.get("LLVM_CONFIG") or subprocess.check_output([finder], text=True).strip()
    return Path(subprocess.check_output([config, "--bindir"], text=True).strip()) / name


def extract(mlir: str) -> list[bytes]:
    """Every code object or bundle in printed MLIR, in order."""

    def unescape(match: re.Match[bytes]) -> bytes:
        return b"\\" if match[1] == b"\\" else bytes([int(match[1], 16)])

    return [ESCAPE.sub(unescape, text.encode()) for text in BLOB.findall(mlir)]


def read_with(tool: str, blob: bytes, *flags: str) -> str:
    """What an LLVM tool prints for a code object."""
    with tempfile.NamedTemporaryFile(suffix=".hsaco") as file:
        file.write(blob)
        file.flush()
        return subprocess.check_output([llvm_tool(tool), *flags, file.name], text=True)
