"""Compiling."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._code_object import CodeObject
from ._diagnostics import CompileError, Diagnostic, issue_warnings
from ._hooks import HookCalls, Hooks, take_hooks
from ._options import Options, to_settings
from ._source import encode

if TYPE_CHECKING:
    from typing_extensions import Unpack

Language = Literal["mlir", "llvm", "isa"]


class Keywords(Options, Hooks, total=False):
    """The options and the hooks."""

    listings: bool | None


@dataclass(frozen=True)
class CacheStatistics:
    """What the caches have done for one `Compiler`."""

    memory_hits: int
    disk_hits: int
    misses: int
    seconds_saved: float


class Compiler:
    """Compiles with one set of options and hooks. Threads may share it, and it releases the GIL.

    The keyword arguments are the `Options`, and these:

    - `listings=True` makes each result's `isa` along with its bytes, at little cost. Without it,
      the first use of `isa` or `llvm_ir` compiles again.
    - `before_link(job)` runs on the front end's code, before libraries are linked in.
    - `optimize_llvm(job)` runs in place of `job.run_default_pipeline()`.
    - `after_optimize(job)` runs on the optimised module, just before the back end.
    - `on_code_object(code)` runs on the finished code object, also one from a cache.
    - `cache_key` is text that stands for all that the first three hooks do. With one of those and
      no key, nothing is cached.

    Hooks may run on other threads, for several modules at once. An exception in one fails that
    module, and `compile` raises it again.

    An unknown keyword raises `TypeError`, and a value of the wrong form `ValueError`.
    """

    def __init__(self, **keywords: Unpack[Keywords]) -> None:
        self._keywords = keywords
        options: dict[str, Any] = dict(keywords)
        self._hooks, self._cache_key = take_hooks(options)
        self._has_listings = bool(options.pop("listings", False))
        self._native = _native.Compiler(to_settings(options, ["listings", *Hooks.__annotations__]))
        if self._has_listings:
            self._native = self._native.with_listings()

    def __reduce__(self) -> tuple[object, tuple[()]]:
        return partial(Compiler, **self._keywords), ()

    def compile(
        self, source: object, *, name: str | None = None, language: Language | None = None
    ) -> CodeObject:
        """Compiles one module for one chip. The arguments are those of `compile_all`."""
        objects = self.compile_all(source, name=name, language=language)
        if len(objects) > 1:
            message = (
                f"there are {len(objects)} code objects, one for each module and chip. "
                "Use compile_all"
            )
            raise CompileError([Diagnostic("error", message)])
        return objects[0]

    def compile_all(
        self, source: object, *, name: str | None = None, language: Language | None = None
    ) -> list[CodeObject]:
        """Compiles each module for each chip, in parallel, and returns them in that order.

        `source` is MLIR, LLVM IR or assembly text: a `str`, `bytes`, a `Path`, or a module of any
        MLIR bindings. `name` is its file's name in diagnostics. `language` is detected unless it is
        given. A mistake in the source or in the options raises `CompileError`, and each warning is
        issued as a `CompileWarning`.
        """
        if name is None:
            name = os.fsdecode(source) if isinstance(source, os.PathLike) else "<source>"
        request = (name, encode(source), language)
        if self._hooks:
            natives = self._compile_with_hooks(*request)
        else:
            natives = self._native.compile(*request, None)
        issue_warnings(warning for native in natives for warning in native.warnings())
        if self._hooks or self._has_listings:
            return [CodeObject(native, None) for native in natives]
        # Making listings would cost each compilation, and few ask for them.
        again = SecondCompilation(self, request)
        return [
            CodeObject(it, partial(again.match, index, it.data()))
            for index, it in enumerate(natives)
        ]

    def _compile_with_hooks(
        self, name: str, source: bytes, language: Language | None
    ) -> list[_native.CodeObject]:
        calls = HookCalls(self._hooks)
        hooks = (calls.run, list(self._hooks), self._cache_key)
        try:
            return self._native.compile(name, source, language, hooks)
        except CompileError as error:
            if calls.exception is None:
                raise
            # Ours says the same, and names the hook and the module too.
            if isinstance(calls.exception, CompileError):
                raise error from calls.exception
        raise calls.exception

    @property
    def cache_statistics(self) -> CacheStatistics:
        """The hits, the misses and the time saved so far."""
        return CacheStatistics(*self._native.cache_statistics())


class SecondCompilation:
    """Compiles a source again on first use, for its listings."""

    def __init__(self, compiler: Compiler, request: tuple[str, bytes, Language | None]) -> None:
        self._compiler, self._request = compiler, request
        self._objects: list[_native.CodeObject] = []

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return SecondCompilation, (self._compiler, self._request)

    def match(self, index: int, data: bytes) -> _native.CodeObject:
        """The code object at that place, which must have come out the same."""
        if not self._objects:
            # The result is known to exist, and the first compilation may have been a hit.
            keywords = self._compiler._keywords | {"timeout": None, "listings": True}
            self._objects = Compiler(**keywords)._native.compile(*self._request, None)
        if self._objects[index].data() != data:
            message = "there is no listing: a library or an LLVM option has changed since"
            raise CompileError([Diagnostic("error", message)])
        return self._objects[index]


def compile(
    source: object,
    *,
    name: str | None = None,
    language: Language | None = None,
    **keywords: Unpack[Keywords],
) -> CodeObject:
    """Compiles one module for one chip: `Compiler(**keywords).compile(source)`."""
    return Compiler(**keywords).compile(source, name=name, language=language)


def compile_all(
    source: object,
    *,
    name: str | None = None,
    language: Language | None = None,
    **keywords: Unpack[Keywords],
) -> list[CodeObject]:
    """Compiles each module for each chip: `Compiler(**keywords).compile_all(source)`."""
    return Compiler(**keywords).compile_all(source, name=name, language=language)
