"""Puts mlir-hsaco in the place of Triton's `amdgcn` and `hsaco` stages, for AMD GPUs."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._adapter import BackEnd, Patches, require
from ._diagnostics import CompileError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._compiler import Keywords

__all__ = ["SUPPORTED", "install", "uninstall"]

SUPPORTED = ("3.9",)

_KERNEL = re.compile(r"^define .*?\bamdgpu_kernel void @([\w.$]+)", re.MULTILINE)
_FUSIBLE = re.compile(r'^(\s*%(?:"[^"\n]*"|\S+) = f(?:add|sub|mul)) ', re.MULTILINE)
# A function's text before its group of attributes, and the number of that group.
_HELPER = re.compile(r"^(define (?!.*\bamdgpu_kernel\b).*) #(\d+)\b", re.MULTILINE)
_NOINLINE_GROUP = re.compile(r'^attributes #(\d+) = \{[^"\n]* noinline\b', re.MULTILINE)
_ASAN_BOUND = re.compile(r"^@__(start|stop)_asan_globals = extern_weak .*", re.MULTILINE)
# Triton's flag for gfx1250, which LLVM 23 lacks. It only guides the choice of registers.
_NEWER_FLAG = "amdgpu-anti-hints-for-va-vdst"

_patches = Patches()
_installed: BackEnd | None = None


def install(**keywords: Unpack[Keywords]) -> None:
    """Compiles Triton's kernels for AMD GPUs from now on, in place of any earlier `install`.

    The keywords are those of `mlir_hsaco.Compiler`. The defaults follow Triton's own step, with
    `back_end_only=True` unless a keyword asks for LLVM passes. It raises `ImportError` if Triton is
    missing, or is not one of the `SUPPORTED` releases.
    """
    global _installed
    require("triton", SUPPORTED)
    back_end = BackEnd("triton", keywords)
    uninstall()

    # Triton has a hook for replacing stages, but only one: whoever set it next would silently
    # remove us. Its key would also enter NVIDIA's disk cache, and miss the autotuner's.
    hip = import_module("triton.backends.amd.compiler").HIPBackend
    tritons_hash = hip.hash
    stages = _Stages(back_end)
    _patches.set(hip, "make_amdgcn", stages.make_amdgcn)
    _patches.set(hip, "make_hsaco", stages.make_hsaco)
    _patches.set(hip, "hash", lambda self: f"{tritons_hash(self)}-mlir-hsaco-{back_end.key}")

    runtime = import_module("triton.knobs").runtime
    runtime.add_stages_inspection_hook = _KeyHook(runtime.add_stages_inspection_hook)
    _installed = back_end


def uninstall() -> None:
    """Gives Triton its own back end again. It does nothing if we are not installed."""
    global _installed
    if _installed is None:
        return
    _installed = None
    _patches.undo()
    runtime = import_module("triton.knobs").runtime
    if isinstance(runtime.add_stages_inspection_hook, _KeyHook):
        runtime.add_stages_inspection_hook = runtime.add_stages_inspection_hook.other


class _KeyHook:
    """Adds our key to each `@triton.jit` function's cache in memory, as only a hook can."""

    def __init__(self, other: Callable[..., Any] | None) -> None:
        self.other = other

    def __call__(self, *arguments: Any) -> Any:
        if arguments:
            return self.other(*arguments) if self.other else None
        disk_key, memory_key = self.other() if self.other else ("", "")
        return disk_key, f"{memory_key}{_installed.key}" if _installed else memory_key


class _Listing(str):
    """Assembly text with its code object. Text that a user has edited is a plain `str` again."""

    hsaco: bytes


class _Stages:
    """The signatures are those of `HIPBackend`'s static methods."""

    def __init__(self, back_end: BackEnd) -> None:
        self.back_end = back_end
        self.knobs = import_module("triton.knobs")

    def make_amdgcn(self, source: str, metadata: dict[str, Any], options: Any) -> str:
        if self.knobs.amd.dump_mir or self.knobs.amd.swap_mir:
            raise ValueError(
                "TRITON_DUMP_MIR and TRITON_SWAP_MIR need Triton's own back end. "
                "Unset them, or call mlir_hsaco.triton.uninstall()"
            )
        names = _KERNEL.findall(source)
        if len(names) != 1:
            raise ValueError(f"Triton's LLVM IR must define one kernel, but defines {len(names)}")
        metadata["name"] = names[0]

        source = _inline_helpers(source)
        if options.enable_fp_fusion:
            # `fp_contract="fast"` would also let LLVM approximate 1 / sqrt(x). Triton does not.
            source = _FUSIBLE.sub(r"\1 contract ", source)
        if self.knobs.compilation.enable_asan:
            source = _bound_empty_asan_section(source)
        defaults = self._target(options) | self._code_generation(options)
        try:
            code = self.back_end.compile(source, f"{names[0]}.llir", "llvm", **defaults)
        except CompileError as error:
            raise _error_class()(error.diagnostics) from error.__cause__

        listing = _Listing(code.isa)
        listing.hsaco = code.bytes
        if self.knobs.amd.dump_amdgcn:
            print(f"// -----// AMDGCN Dump //----- //\n{listing}")
        return listing

    def make_hsaco(self, source: str, metadata: dict[str, Any], options: Any) -> bytes:
        if isinstance(source, _Listing):
            return source.hsaco
        name = f"{metadata.get('name', 'kernel')}.amdgcn"
        return self.back_end.compile(source, name, "isa", **self._target(options)).bytes

    def _target(self, options: Any) -> dict[str, Any]:
        needs_xnack = self.knobs.compilation.enable_asan
        return {"chip": f"{options.arch}:xnack+" if needs_xnack else options.arch}

    def _code_generation(self, options: Any) -> dict[str, Any]:
        flags = import_module("triton.backends.amd.compiler").get_llvm_flags(options.arch)
        # DISABLE_LLVM_OPT is a boolean, or a list of LLVM's flags to turn on.
        is_unoptimised = self.knobs.getenv_bool("DISABLE_LLVM_OPT", False)
        listed = os.environ.get("DISABLE_LLVM_OPT", "")
        if not is_unoptimised and listed.lower() not in ("", "0", "false", "off"):
            flags = [*flags, *listed.split(",")]
        optimiser = ("optimize_llvm", "llvm_pre_passes", "llvm_pipeline", "llvm_post_passes")
        return {
            "back_end_only": not any(keyword in self.back_end.keywords for keyword in optimiser),
            "opt_level": 0 if is_unoptimised else 3,
            "llvm_options": [f"-{flag}" for flag in flags if flag != _NEWER_FLAG],
            # Triton has marked the arguments that it wants preloaded.
            "kernarg_preload": False,
            "listings": True,
        }


@cache
def _error_class() -> Any:
    """Triton's autotuner skips a configuration that fails with the error of NVIDIA's back end."""
    skipped: Any = import_module("triton.runtime.errors").PTXASError

    class TritonCompileError(CompileError, skipped):  # type: ignore[misc]
        __qualname__ = "TritonCompileError"

        def __reduce__(self) -> tuple[Any, ...]:
            return CompileError, (self.diagnostics,)

    return TritonCompileError


def _bound_empty_asan_section(source: str) -> str:
    """If the sanitizer lists no variables, nothing defines the ends of its list."""
    if 'section "asan_globals"' in source:
        return source
    definitions = {
        "start": "@__start_asan_globals = internal addrspace(1) global i64 0",
        "stop": "@__stop_asan_globals = internal alias i64, ptr addrspace(1) @__start_asan_globals",
    }
    return _ASAN_BOUND.sub(lambda bound: definitions[bound[1]], source)


def _inline_helpers(source: str) -> str:
    """Marks each function `alwaysinline` unless it is `noinline`, as Triton's own step does."""
    kept = set(_NOINLINE_GROUP.findall(source))

    def mark(helper: re.Match[str]) -> str:
        return helper[0] if helper[2] in kept else f"{helper[1]} alwaysinline #{helper[2]}"

    return _HELPER.sub(mark, source)
