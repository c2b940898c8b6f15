"""Puts mlir-hsaco in the place of FlyDSL's last pass for AMD GPUs, `gpu-module-to-binary`."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._adapter import BackEnd, Patches, require
from ._code_object import CodeObject

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._compiler import Keywords

__all__ = ["SUPPORTED", "install", "uninstall"]

SUPPORTED = ("0.5",)

# Our entry in FlyDSL's list of passes, which is a part of its cache key.
_STEP = "mlir-hsaco"
_ATTACH_TARGET = re.compile(r"rocdl-attach-target\{(.*)\}")

_patches = Patches()
# While we compile: the files in which FlyDSL's dump would have put its own ISA.
_isa_dumps: ContextVar[list[Path] | None] = ContextVar("isa_dumps", default=None)


def install(**keywords: Unpack[Keywords]) -> None:
    """Compiles FlyDSL's kernels for AMD GPUs from now on, in place of any earlier `install`.

    The keywords are those of `mlir_hsaco.Compiler`. The defaults follow FlyDSL's own step and each
    kernel's compile hints. It raises `ImportError` if FlyDSL is missing, or is not one of the
    `SUPPORTED` releases.
    """
    require("flydsl", SUPPORTED)
    back_end = BackEnd("flydsl", keywords)
    jit = import_module("flydsl.compiler.jit_function")
    rocm = import_module("flydsl.compiler.backends.rocm").RocmBackend
    uninstall()

    # FlyDSL's place for an external LLVM refuses linked bitcode and ISA dumps, so we do not use it.
    flydsls_plan = jit._pipeline_fragments_for_mode
    flydsls_compile = jit.MlirCompiler.compile
    flydsls_dump = jit._dump_isa

    def plan(backend: Any, *, compile_hints: dict[str, Any]) -> Any:
        config = flydsls_plan(backend, compile_hints=compile_hints)
        *lowering, last = config.fragments
        if backend.target.backend != "rocm" or not last.startswith("gpu-module-to-binary"):
            return config
        fragments = [*lowering, f"{_STEP}{{{back_end.key}}}"]
        return dataclasses.replace(config, fragments=fragments, external=False)

    def compile_module(asm: str, *, func_name: str, config: Any) -> Any:
        if not config.fragments[-1].startswith(_STEP):
            return flydsls_compile(asm, func_name=func_name, config=config)
        return _compile(back_end, flydsls_compile, asm, func_name, config)

    def dump_isa(*, dump_dir: Path, stage_name: str, **others: Any) -> Any:
        dumps = _isa_dumps.get()
        if dumps is None:
            return flydsls_dump(dump_dir=dump_dir, stage_name=stage_name, **others)
        dumps.append(dump_dir / f"{stage_name}.s")
        return dumps[-1]

    _patches.set(jit, "_pipeline_fragments_for_mode", plan)
    _patches.set(jit.MlirCompiler, "compile", staticmethod(compile_module))
    _patches.set(jit, "_dump_isa", dump_isa)
    # This names the toolchain in the autotuner's cache, which does not see the list of passes.
    _patches.set(rocm, "toolkit_fingerprint", lambda _: f"{_STEP}:{back_end.key}")


def uninstall() -> None:
    """Gives FlyDSL its own last pass again. It does nothing if we are not installed."""
    _patches.undo()


def _compile(back_end: BackEnd, lower: Callable[..., Any], asm: str, name: str, config: Any) -> Any:
    """Has FlyDSL lower the module, and then replaces each `gpu.module` with a `gpu.binary`."""
    lowering = dataclasses.replace(config, fragments=config.fragments[:-1], llvm_opts=None)
    dumps: list[Path] = []
    token = _isa_dumps.set(dumps)
    try:
        module = lower(asm, func_name=name, config=lowering)
    finally:
        _isa_dumps.reset(token)

    target = _read_target(config.fragments)
    hints = config.llvm_opts or {}
    defaults = {
        "chip": target["chip"],
        "features": [
            "+wavefrontsize64" if target["wave64"] == "true" else "+wavefrontsize32",
            *target["features"].split(),
        ],
        "opt_level": int(target["O"]),
        "code_object_version": int(target["abi"]) // 100,
        "link_bitcode": target["l"].split(),
        "llvm_options": {f"-{option}": value for option, value in hints.items()},
        "listings": bool(dumps),
    }
    # FlyDSL's MLIR is newer than ours, and the text of LLVM IR changes less than a dialect's does.
    translate = import_module(
        "flydsl._mlir._mlir_libs._mlirDialectsLLVM"
    ).translate_module_to_llvmir
    objects = []
    for operation in [it.operation for it in module.body.operations]:
        if operation.name == "gpu.module":
            source = translate(operation) + _library_constants(target)
            objects.append(back_end.compile(source, f"{name}.ll", "llvm", **defaults))
            _replace_with_binary(operation, objects[-1])
    for path in dumps:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(code.isa for code in objects), encoding="utf-8")
    return module


def _read_target(passes: list[str]) -> dict[str, str]:
    """The options of `rocdl-attach-target`. One that is repeated is joined with spaces."""
    (options,) = [match[1] for it in passes if (match := _ATTACH_TARGET.fullmatch(it))]
    target = {"l": ""}
    for option in options.split():
        name, _, value = option.partition("=")
        target[name] = f"{target.get(name, '')} {value}".strip()
    return target


def _library_constants(target: dict[str, str]) -> str:
    """Defines the device libraries' switches that the target's float flags change.

    That is all that the flags do in FlyDSL. Our options of the same names would also change the
    kernel's own instructions and its denormal mode.
    """
    is_on = {name: value == "true" for name, value in target.items()}
    changed = {}
    for flag, constant in [
        ("daz", "daz_opt"),
        ("finite-only", "finite_only_opt"),
        ("unsafe-math", "unsafe_math_opt"),
    ]:
        if is_on["fast"] or is_on[flag]:
            changed[constant] = 1
    if is_on["fast"] or not is_on["correct-sqrt"]:
        changed["correctly_rounded_sqrt32"] = 0
    return "".join(
        f"\n@__oclc_{name} = linkonce_odr hidden addrspace(4) constant i8 {value}"
        for name, value in changed.items()
    )


def _replace_with_binary(gpu_module: Any, code: CodeObject) -> None:
    ir = import_module("flydsl._mlir.ir")
    gpu = import_module("flydsl._mlir.dialects.gpu")
    target = gpu_module.attributes["targets"][0]
    attributes = {
        "sym_name": gpu_module.attributes["sym_name"],
        "objects": ir.ArrayAttr.get(
            [gpu.ObjectAttr.get(target, gpu.CompilationTarget.Binary, code.bytes)]
        ),
    }
    if "offloadingHandler" in gpu_module.attributes:
        attributes["offloadingHandler"] = gpu_module.attributes["offloadingHandler"]
    else:
        attributes["offloadingHandler"] = ir.Attribute.parse("#gpu.select_object")
    place = ir.InsertionPoint(gpu_module)
    ir.Operation.create("gpu.binary", attributes=attributes, loc=gpu_module.location, ip=place)
    gpu_module.erase()
