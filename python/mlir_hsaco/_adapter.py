"""What the adapters for Triton, FlyDSL and tinygrad share."""

from __future__ import annotations

import hashlib
import importlib
import importlib.metadata
import os
import re
import uuid
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from . import _native
from ._code_object import CodeObject
from ._compiler import Compiler, Language
from ._diagnostics import CompileError
from ._hooks import take_hooks
from ._options import to_list, to_settings

# A user's items go after the project's. Any other option replaces the project's value.
JOINED = ("features", "function_attributes", "link_bitcode", "llvm_options")
# These do not affect the code, except for the libraries, whose contents are in the key.
NOT_IN_KEY = ("cache_dir", "cache_size", "catch_crashes", "link_bitcode", "listings", "timeout")
# Only a compilation checks these, and in the same way for every chip.
FOR_ANY_CHIP = (
    "code_object_version",
    "llvm_options",
    "llvm_pipeline",
    "llvm_post_passes",
    "llvm_pre_passes",
    "max_work_group_size",
    "opt_level",
    "skip_workarounds",
)


def require(project: str, supported: tuple[str, ...]) -> None:
    """Imports a project, and raises `ImportError` unless its `MAJOR.MINOR` is supported."""
    releases = " or ".join(f"{release}.x" for release in supported)
    remedy = f"pip install '{project}=={supported[-1]}.*'"
    try:
        module = importlib.import_module(project)
    except ModuleNotFoundError as error:
        if error.name != project:
            raise
        message = f"mlir_hsaco.{project} needs {project} {releases}, which is not installed"
        raise ModuleNotFoundError(f"{message}. Run: {remedy}", name=project) from None
    try:
        version = getattr(module, "__version__", None) or importlib.metadata.version(project)
    except importlib.metadata.PackageNotFoundError:
        version = "a copy that states no version"
    release = re.match(r"\d+\.\d+", version)
    if release is None or release[0] not in supported:
        message = f"mlir_hsaco.{project} supports {project} {releases}, but found {version}"
        raise ImportError(f"{message}. Run: {remedy}", name=project)


def check_options(keywords: Mapping[str, Any]) -> None:
    """A mistake shows now. At a kernel, an autotuner would take it for that kernel's fault."""
    Compiler(**keywords)
    trial = {name: keywords[name] for name in FOR_ANY_CHIP if name in keywords}
    if not trial:
        return
    try:
        idle = "define amdgpu_kernel void @idle() { ret void }"
        Compiler(chip="gfx942", cache=False, **trial).compile(idle, language="llvm")
    except CompileError as error:
        raise ValueError(error.diagnostics[-1].message) from None


class BackEnd:
    """The keywords of one `install`, and the key that stands for them in a project's caches."""

    def __init__(self, project: str, keywords: Mapping[str, Any]) -> None:
        self.keywords = {name: value for name, value in keywords.items() if value is not None}
        if "chip" in self.keywords:
            raise ValueError(f"chip cannot be set here: {project} chooses it for each kernel")
        if "dynamic_lds_threshold" in self.keywords:
            raise ValueError(
                f"dynamic_lds_threshold cannot be set here: {project}'s launches would not "
                "allocate the LDS that it moves"
            )
        check_options(self.keywords)
        if "wavefrontsize" in repr(
            [self.keywords.get(it) for it in ("features", "function_attributes")]
        ):
            raise ValueError(f"the wave size cannot be set here: {project}'s code depends on it")
        self._pin_paths()

        options = dict(self.keywords)
        self.hooks, hooks_key = take_hooks(options)
        self.is_cacheable = (
            (not self.hooks or "cache_key" in self.keywords)
            and "dump_dir" not in options
            and options.get("cache", True)
        )
        keyed = {name: options[name] for name in sorted(options) if name not in NOT_IN_KEY}
        # Neither Triton nor FlyDSL can be told to leave a kernel out of its cache.
        salt = None if self.is_cacheable else uuid.uuid4().hex
        self._key = digest(build_digest(), to_settings(keyed, ()), [*self.hooks], hooks_key, salt)

    def _pin_paths(self) -> None:
        """Makes paths mean the same after a `chdir`, and in a worker process."""
        if libraries := self.keywords.get("link_bitcode"):
            paths = ",".join(to_list("link_bitcode", libraries)).split(",")
            self.keywords["link_bitcode"] = [os.path.abspath(path) for path in paths]
            for path in self.keywords["link_bitcode"]:
                file_digest(path)
        if root := self.keywords.get("rocm_path"):
            self.keywords["rocm_path"] = os.path.realpath(root)

    @property
    def key(self) -> str:
        """Hex digits that change with anything of ours that affects the code."""
        if libraries := self.keywords.get("link_bitcode"):
            return digest(self._key, *map(file_digest, libraries))
        return self._key

    def compile(self, source: str, name: str, language: Language, **defaults: Any) -> CodeObject:
        """`defaults` are the options that match the project's own step for this kernel."""
        keywords = defaults | self.keywords
        for option in JOINED:
            if option in defaults and option in self.keywords:
                both = to_list(option, defaults[option]) + to_list(option, self.keywords[option])
                keywords[option] = both
        return Compiler(**keywords).compile(source, name=name, language=language)


class Patches:
    """Attributes of a project that an adapter has replaced."""

    def __init__(self) -> None:
        self._originals: list[tuple[object, str, object]] = []

    def set(self, owner: object, name: str, value: object) -> None:
        # `getattr` would unwrap a static method.
        self._originals.append((owner, name, vars(owner)[name]))
        setattr(owner, name, value)

    def undo(self) -> None:
        while self._originals:
            setattr(*self._originals.pop())


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def build_digest() -> str:
    """Stands for this build. It hashes contents, so that machines can share a project's cache."""
    files = [Path(_native.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
    return digest(_native.VERSION, *map(file_digest, files))


def file_digest(path: str | Path) -> str:
    status = os.stat(path)
    return read_digest(path, (status.st_ino, status.st_size, status.st_ctime_ns))


@lru_cache(maxsize=256)
def read_digest(path: str | Path, _stamp: object) -> str:
    """Triton asks for the key at each launch, so a file is read again only if it has changed."""
    hashed = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            hashed.update(block)
    return hashed.hexdigest()
