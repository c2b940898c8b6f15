"""Puts mlir-hsaco in the place of tinygrad's compiler for AMD GPUs, behind its LLVM renderer."""

from __future__ import annotations

import pickle
import re
import struct
import threading
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._adapter import BackEnd, Patches, require
from ._diagnostics import CompileError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._compiler import Keywords

__all__ = ["SUPPORTED", "install", "uninstall"]

SUPPORTED = ("0.14",)

_KERNEL = re.compile(r"\bamdgpu_kernel void @([\w.$]+)")
# Bits of the descriptor's kernel_code_properties: queue, dispatch id, flat scratch, private size.
_SGPRS_THAT_TINYGRAD_LEAVES_UNSET = 0b111_0100
# True of all that tinygrad renders. Without the optimiser, nothing would infer them.
_UNUSED_INPUTS = {"amdgpu-no-queue-ptr": "", "amdgpu-no-dispatch-id": ""}

_patches = Patches()
_renderers: dict[tuple[str, Any], Any] = {}
_making_renderer = threading.Lock()


def install(**keywords: Unpack[Keywords]) -> None:
    """Compiles tinygrad's kernels for AMD GPUs from now on, in place of any earlier `install`.

    The `AMD` device then uses the LLVM renderer, unless `DEV` names another. The keywords are those
    of `mlir_hsaco.Compiler`, and the defaults follow tinygrad's own step. With hooks, tinygrad's
    `PARALLEL` becomes 0, so that they run in this process. It raises `ImportError` if tinygrad is
    missing, or is not one of the `SUPPORTED` releases.
    """
    require("tinygrad", SUPPORTED)
    if keywords.get("kernarg_preload"):
        raise ValueError("kernarg_preload cannot be set here: tinygrad's launches preload nothing")
    back_end = BackEnd("tinygrad", keywords)
    uninstall()

    helpers = import_module("tinygrad.helpers")
    compiled = import_module("tinygrad.device").Compiled
    llvm_renderer = import_module("tinygrad.renderer.llvmir").AMDLLVMRenderer
    tinygrads_choice = compiled._select_renderer

    def select_renderer(device: Any) -> Any:
        if llvm_renderer not in device.renderers:
            return tinygrads_choice(device)
        kind = device.device.split(":")[0]
        target = helpers.DEV.target(kind, **({"arch": device.arch} if device.arch else {}))
        is_default_for_amd = kind == "AMD" and not target.renderer
        if is_default_for_amd or target.renderer == device._renderer_name(llvm_renderer):
            return _renderer(back_end, target)
        return tinygrads_choice(device)

    _patches.set(compiled, "_select_renderer", select_renderer)
    if back_end.hooks:
        _patches.set(helpers.PARALLEL, "value", 0)


def uninstall() -> None:
    """Gives tinygrad its own compilers again. It does nothing if we are not installed."""
    _patches.undo()
    _renderers.clear()


def _renderer(back_end: BackEnd, target: Any) -> Any:
    """The LLVM renderer with our compiler. Unpickling calls this in tinygrad's worker processes."""
    key = (back_end.key, target)
    with _making_renderer:
        if key not in _renderers:
            _renderers[key] = _make_renderer(back_end, target)
        renderer = _renderers[key]
    # A worker outlives an install, and options such as `timeout` are not in the key.
    renderer.compiler.back_end = back_end
    return renderer


def _make_renderer(back_end: BackEnd, target: Any) -> Any:
    # The renderer's constructor makes tinygrad's compiler, which fails without a system LLVM.
    substitution = Patches()
    compilers = import_module("tinygrad.runtime.support.compiler_llvm")
    substitution.set(compilers, "AMDLLVMCompiler", lambda arch: _compiler(back_end, arch))
    try:
        return _renderer_class(back_end.key)(target)
    finally:
        substitution.undo()


@cache
def _renderer_class(_key: str) -> Any:
    """A class for each key, because tinygrad's cache in memory tells renderers apart by class."""
    base: Any = import_module("tinygrad.renderer.llvmir").AMDLLVMRenderer

    class AMDLLVMRenderer(base):  # type: ignore[misc]
        def __reduce__(self) -> tuple[Any, ...]:
            return _renderer, (_for_pickling(self.compiler.back_end), self.target)

    return AMDLLVMRenderer


def _compiler(back_end: BackEnd, arch: str) -> Any:
    return _compiler_class()(back_end, arch)


@cache
def _compiler_class() -> Any:
    device = import_module("tinygrad.device")
    helpers = import_module("tinygrad.helpers")
    base: Any = device.Compiler

    class HsacoCompiler(base):  # type: ignore[misc]
        def __init__(self, back_end: BackEnd, arch: str) -> None:
            self.back_end, self.arch = back_end, arch
            self.optimises = bool(helpers.getenv("LLVMOPT", "1"))
            table = f"compile_mlir_hsaco_{arch}_{back_end.key}{'_opt' if self.optimises else ''}"
            super().__init__(table if back_end.is_cacheable else None)

        def __reduce__(self) -> tuple[Any, ...]:
            return _compiler, (_for_pickling(self.back_end), self.arch)

        def compile(self, src: str) -> bytes:
            kernel = _KERNEL.search(src)
            name = kernel[1] if kernel else "kernel"
            try:
                code = self.back_end.compile(
                    src,
                    f"{name}.ll",
                    "llvm",
                    chip=self.arch,
                    features="+cumode",
                    opt_level=2,
                    llvm_pipeline=None if self.optimises else "default<O0>",
                    kernarg_preload=False,
                    function_attributes={} if self.back_end.hooks else _UNUSED_INPUTS,
                )
            except CompileError as error:
                raise device.CompileError(str(error)) from error
            if obstacle := _obstacle_to_launch(code.bytes):
                raise device.CompileError(f"tinygrad cannot launch {name}: {obstacle}")
            return code.bytes

        def disassemble(self, lib: bytes) -> None:
            helpers.amdgpu_disassemble(lib)

    return HsacoCompiler


def _for_pickling(back_end: BackEnd) -> BackEnd:
    # A worker that fails to unpickle its task dies, and tinygrad then waits for ever.
    for name, hook in back_end.hooks.items():
        if getattr(hook, "__module__", None) == "__main__":
            raise pickle.PicklingError(
                f"tinygrad's workers cannot import {name} from __main__. "
                "Move it to a module, or leave PARALLEL at 0"
            )
    return back_end


def _obstacle_to_launch(data: bytes) -> str | None:
    """tinygrad has its own loader and dispatcher, which assume these things without checking."""
    (table,) = struct.unpack_from("<Q", data, 0x28)
    count, names_index = struct.unpack_from("<HH", data, 0x3C)
    # Each is a name, a type, flags, an address, an offset, a size and a link.
    headers = [struct.unpack_from("<IIQQQQI", data, table + 64 * it) for it in range(count)]

    def string(strings_index: int, offset: int) -> bytes:
        start = headers[strings_index][4] + offset
        return data[start : data.index(0, start)]

    sections = {string(names_index, header[0]): header for header in headers}
    if b".rela.dyn" in sections:
        return "its data holds addresses, which tinygrad's loader does not relocate"
    if b".bss" in sections:
        return "it has zero-initialised variables, which tinygrad's loader does not allocate"

    *_, offset, size, strings_index = sections[b".dynsym"]
    symbols = struct.iter_unpack("<I4xQ8x", data[offset : offset + size])
    descriptors = [at for name, at in symbols if string(strings_index, name).endswith(b".kd")]
    if len(descriptors) != 1:
        return f"the code object has {len(descriptors)} kernels, and tinygrad expects one"
    _, _, _, address, offset, *_ = sections[b".rodata"]
    if descriptors != [address]:
        return "its descriptor is not at the start of .rodata"

    properties, preloaded = struct.unpack_from("<HH", data, offset + 56)
    if preloaded:
        return "it expects preloaded arguments"
    if properties & _SGPRS_THAT_TINYGRAD_LEAVES_UNSET:
        return "it expects SGPRs that tinygrad does not set, such as the queue's address"
    return None
