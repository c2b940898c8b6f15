"""Options as keyword arguments. The compiler declares them, and checks their values."""

import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict

from . import _native

AnyPath = str | os.PathLike[str]
IS_LIST = {name.replace("-", "_"): is_list for name, is_list in _native.options()}


class Options(TypedDict, total=False):
    """The passes' options, with `_` for `-`. `None` leaves one unset.

    `mlir-hsaco --help` says what each does.
    """

    triple: str | None
    chip: str | Sequence[str] | None
    features: str | Sequence[str] | None
    code_object_version: int | None
    opt_level: int | None
    back_end_only: bool | None
    timeout: float | None
    bare_pointers: bool | None
    index_bitwidth: int | None
    check_bounds: bool | None
    assert_messages: bool | None
    atomic_scope: Literal["system", "agent", "workgroup"] | None
    relaxed_atomics: bool | None
    rocm_path: AnyPath | None
    link_bitcode: AnyPath | Sequence[AnyPath] | None
    gpu_binary_annotation: str | None
    bundle: Literal[False] | None
    report_dir: AnyPath | None
    debug_info: bool | None
    dump_dir: AnyPath | None
    on_spill: Literal["ignore", "warn", "error", "retry"] | None
    catch_crashes: bool | None
    llvm_pre_passes: str | None
    llvm_pipeline: str | None
    llvm_post_passes: str | None
    function_attributes: str | Sequence[str] | Mapping[str, object] | None
    llvm_options: str | Sequence[str] | Mapping[str, object] | None
    assume_global_pointers: bool | None
    norecurse: Literal["none", "infer", "entry", "force"] | None
    address_passes: bool | None
    version_loops: bool | None
    schedule: (
        Literal[
            "max-occupancy",
            "max-ilp",
            "max-memory-clause",
            "iterative-ilp",
            "iterative-minreg",
            "iterative-maxocc",
        ]
        | None
    )
    kernarg_preload: bool | None
    max_work_group_size: int | None
    waves_per_eu: int | tuple[int, int] | str | None
    uniform_work_group_size: bool | None
    dynamic_lds_threshold: int | str | None
    fast_math: bool | None
    daz: bool | None
    unsafe_math: bool | None
    finite_only: bool | None
    no_signed_zeros: bool | None
    correct_sqrt: bool | None
    fp_contract: Literal["off", "on", "fast"] | None
    ieee_mode: bool | None
    unsafe_fp_atomics: bool | None
    cache: bool | None
    cache_dir: AnyPath | None
    cache_size: int | str | None
    skip_workarounds: str | Sequence[str] | None
    split_kernels: bool | None


def to_settings(options: Mapping[str, object], others: Iterable[str]) -> list[tuple[str, str]]:
    """Names and text, as a pass has them. `others` are the caller's own keywords, for a hint."""
    if options.get("bundle"):
        raise ValueError("for a bundle, pass the result of compile_all to mlir_hsaco.bundle")
    settings = []
    for keyword, value in options.items():
        if keyword not in IS_LIST:
            nearest = difflib.get_close_matches(keyword, [*IS_LIST, *others], n=1)
            hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
            raise TypeError(f"there is no option '{keyword}'.{hint}")
        if value is not None:
            texts = to_list(keyword, value) if IS_LIST[keyword] else [to_text(keyword, value)]
            settings += [(keyword.replace("_", "-"), text) for text in texts]
    return settings


def to_list(keyword: str, value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={to_text(keyword, item)}" for key, item in value.items()]
    items = value if isinstance(value, list | tuple) else [value]
    return [to_text(keyword, item) for item in items]


def to_text(keyword: str, value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return ",".join(to_text(keyword, item) for item in value)
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    # numpy's integers are no `int`s.
    if isinstance(value, float) or hasattr(value, "__index__"):
        return str(value)
    raise TypeError(f"{keyword} cannot be a {type(value).__name__}")
