"""What can be compiled, as bytes."""

import io
import os
import re
from pathlib import Path

FILE_NAME = re.compile(r"[^\s{}]{1,4096}\.(mlir|mlirbc|ll|bc|s)")


def encode(source: object) -> bytes:
    """Text, bytes, or a module of any MLIR or LLVM bindings, which reaches us as its text."""
    if isinstance(source, str):
        if FILE_NAME.fullmatch(source):
            raise ValueError(f"a str is the source itself. For a file, pass Path({source!r})")
        return source.encode()
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    if isinstance(source, io.IOBase):
        return encode(source.read())
    operation = getattr(source, "operation", source)
    if hasattr(operation, "get_asm"):
        # `str` would leave the locations out.
        return encode(operation.get_asm(enable_debug_info=True))
    kind = type(source)
    prints_itself = kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
    if kind.__module__ == "builtins" or not prints_itself:
        raise TypeError(f"expected text, bytes, a path or an MLIR module, but got {kind.__name__}")
    return str(source).encode()
