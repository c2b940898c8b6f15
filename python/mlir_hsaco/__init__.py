"""Compiles MLIR, LLVM IR and assembly text to AMD GPU code objects (HSACO), in process.

>>> source = "gpu.module @kernels { gpu.func @idle() kernel { gpu.return } }"
>>> code = compile(source, chip="gfx942", opt_level=3)
>>> code.bytes[:4], code.kernels[0].name
(b'\\x7fELF', 'idle')
"""

from ._code_object import CodeObject, bundle
from ._compiler import CacheStatistics, Compiler, compile, compile_all
from ._diagnostics import CompileError, CompileWarning, Diagnostic
from ._inspect import inspect
from ._job import Job
from ._native import VERSION
from ._options import Options
from ._report import Argument, Kernel, LdsBuffer

__version__ = VERSION
__all__ = [
    "Argument",
    "CacheStatistics",
    "CodeObject",
    "CompileError",
    "CompileWarning",
    "Compiler",
    "Diagnostic",
    "Job",
    "Kernel",
    "LdsBuffer",
    "Options",
    "bundle",
    "compile",
    "compile_all",
    "inspect",
]
