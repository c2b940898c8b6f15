"""Errors and warnings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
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
