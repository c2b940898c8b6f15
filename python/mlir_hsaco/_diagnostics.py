"""Errors and warnings."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from types import FrameType
from typing import Literal


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning.

    `file`, `line` and `column` are those of the MLIR operation's location, or of the text itself.
    Both counts start at one. `symbol` is the function or variable that it is about.
    """

    severity: Literal["error", "warning", "note"]
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    symbol: str | None = None
    notes: tuple[Diagnostic, ...] = ()

    @property
    def location(self) -> str | None:
        """`FILE:LINE:COLUMN`, if it has a place."""
        parts = [str(part) for part in (self.file, self.line, self.column) if part is not None]
        return ":".join(parts) or None

    def __str__(self) -> str:
        place = f"{self.location}: " if self.location else ""
        return "\n".join([f"{place}{self.severity}: {self.message}", *map(str, self.notes)])


class CompileError(Exception):
    """There is no code object. `diagnostics` has the errors, and the warnings that came first."""

    __module__ = "mlir_hsaco"

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class CompileWarning(UserWarning):
    """There is a code object, but `diagnostic` deserves a look."""

    __module__ = "mlir_hsaco"

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic
        super().__init__(diagnostic)

    def __str__(self) -> str:
        return str(self.diagnostic)


def issue_warnings(diagnostics: Iterable[Diagnostic]) -> None:
    """Issues each once, from the nearest caller outside this package."""
    for diagnostic in dict.fromkeys(diagnostics):
        level, package = 1, os.path.dirname(__file__)
        frame: FrameType | None = sys._getframe()
        while frame and os.path.dirname(frame.f_code.co_filename) == package:
            level, frame = level + 1, frame.f_back
        warnings.warn(CompileWarning(diagnostic), stacklevel=level)
