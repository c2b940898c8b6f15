"""A code object as plain data: one that has been pickled, or that `inspect` was given."""

from dataclasses import dataclass

from . import _native
from ._diagnostics import CompileError, Diagnostic


@dataclass
class Stored:
    """It answers as `_native.CodeObject` does. Pickles name these fields, so keep them."""

    bytes_: bytes
    name: str
    target: str
    origin: str
    json: str
    diagnostics: tuple[Diagnostic, ...] = ()
    isa_text: str | None = None
    llvm_text: str | None = None

    @classmethod
    def of(cls, native: _native.CodeObject, *, with_listings: bool) -> "Stored":
        return cls(
            native.data(),
            native.module_name(),
            native.chip(),
            native.provenance(),
            native.report(),
            native.warnings(),
            native.isa() if with_listings else None,
            native.llvm_ir() if with_listings and native.has_final_ir() else None,
        )

    def data(self) -> bytes:
        return self.bytes_

    def set_data(self, data: bytes) -> None:
        [(_, _, self.json)] = _native.inspect(data, 0)
        self.bytes_ = data

    def module_name(self) -> str:
        return self.name

    def chip(self) -> str:
        return self.target

    def provenance(self) -> str:
        return self.origin

    def warnings(self) -> tuple[Diagnostic, ...]:
        return self.diagnostics

    def emit(self, is_error: bool, message: str, symbol: str | None) -> None:
        diagnostic = Diagnostic("error" if is_error else "warning", message, symbol=symbol)
        self.diagnostics += (diagnostic,)

    def report(self) -> str:
        return self.json

    def has_final_ir(self) -> bool:
        return self.llvm_text is not None

    def isa(self) -> str:
        if self.isa_text is None:
            message = "there is no listing: this code object was not compiled here"
            raise CompileError([Diagnostic("error", message)])
        return self.isa_text

    def llvm_ir(self) -> str:
        return self.llvm_text or ""
