"""The result of a compilation."""

import builtins
import html
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from . import _native
from ._diagnostics import Diagnostic
from ._report import Kernel, read_kernel
from ._stored import Stored


class CodeObject:
    """A linked AMD GPU code object (HSACO). It prints as a table of its kernels' resources."""

    def __init__(
        self,
        native: _native.CodeObject | Stored,
        with_listings: Callable[[], _native.CodeObject] | None,
    ) -> None:
        self._native = native
        self._with_listings = with_listings

    @property
    def bytes(self) -> builtins.bytes:
        """What `hipModuleLoadData` takes. `on_code_object` may assign to it."""
        return self._data

    @bytes.setter
    def bytes(self, data: builtins.bytes) -> None:
        self._native.set_data(builtins.bytes(data))
        for stale in ("_data", "report", "kernels"):
            vars(self).pop(stale, None)

    @cached_property
    def _data(self) -> builtins.bytes:
        # One object for good, so that a pointer which ctypes has taken stays valid.
        return self._native.data()

    @property
    def module_name(self) -> str:
        """The name of the `gpu.module`. For other languages it is the stem of the source's name."""
        return self._native.module_name()

    @property
    def chip(self) -> str:
        """The target id, such as `gfx942` or `gfx90a:xnack+`."""
        return self._native.chip()

    @property
    def provenance(self) -> str:
        """`compiled`, or the cache that had it: `memory` or `disk`. Or `inspected`."""
        return self._native.provenance()

    @property
    def warnings(self) -> list[Diagnostic]:
        """The warnings of the compilation."""
        return list(self._native.warnings())

    @cached_property
    def report(self) -> dict[str, Any]:
        """What `report_dir` writes as JSON."""
        return dict(json.loads(self._native.report()))

    @cached_property
    def kernels(self) -> list[Kernel]:
        """Each kernel's resources and arguments."""
        return [read_kernel(fields) for fields in self.report["kernels"]]

    def kernel(self, name: str) -> Kernel:
        """The kernel of that name. Raises `KeyError` if there is none."""
        for kernel in self.kernels:
            if kernel.name == name:
                return kernel
        names = [kernel.name for kernel in self.kernels]
        raise KeyError(f"there is no kernel {name!r}. The code object has {names}")

    @property
    def isa(self) -> str:
        """The assembly text, which `compile` also takes. See `listings` for what it costs."""
        return self._listed().isa()

    @property
    def llvm_ir(self) -> str:
        """The optimised LLVM IR, made on first use. It is empty if the source was assembly text."""
        listed = self._listed()
        return listed.llvm_ir() if listed.has_final_ir() else ""

    def _listed(self) -> _native.CodeObject | Stored:
        """The same code object, with what its listings are made from."""
        return self._with_listings() if self._with_listings else self._native

    def warn(self, message: str, *, symbol: str | None = None) -> None:
        """For `on_code_object`: adds a warning, at a kernel if one is named."""
        self._native.emit(False, message, symbol)

    def error(self, message: str, *, symbol: str | None = None) -> None:
        """The same as `warn`, but the module fails when the hook returns."""
        self._native.emit(True, message, symbol)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        if isinstance(self._native, Stored):
            return CodeObject, (replace(self._native), self._with_listings)
        stored = Stored.of(self._native, with_listings=self._with_listings is None)
        return CodeObject, (stored, self._with_listings)

    def __bytes__(self) -> builtins.bytes:
        return self.bytes

    def __str__(self) -> str:
        return _native.table(self._native.report()).rstrip()

    def __repr__(self) -> str:
        return f"<CodeObject @{self.module_name} for {self.chip}, {len(self.bytes)} bytes>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


def bundle(objects: Iterable[CodeObject]) -> bytes:
    """Packs one module's code objects for different chips into a clang offload bundle.

    `hipModuleLoadData` takes that too, and picks the one for its GPU.
    """
    objects = list(objects)
    chips = [code.chip for code in objects]
    if not chips or len(set(chips)) < len(chips):
        raise ValueError(f"a bundle has one code object for each chip, but these are for {chips}")
    return _native.bundle([(code.chip, code.bytes) for code in objects])
