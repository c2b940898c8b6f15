"""Empty caches, and the tools that FlyDSL's and tinygrad's own back ends need."""

import importlib.util
import os
import shutil
from pathlib import Path

CHIPS = ("gfx942", "gfx1100")


def prepare(folder: Path) -> None:
    """Call this before importing the projects. Child processes inherit it."""
    os.environ.pop("MLIR_HSACO_CACHE_DIR", None)
    os.environ["TRITON_CACHE_DIR"] = str(folder / "triton")
    os.environ["TRITON_DEFAULT_FP_FUSION"] = "1"
    os.environ["FLYDSL_RUNTIME_CACHE_DIR"] = str(folder / "flydsl")
    os.environ["CACHEDB"] = str(folder / "tinygrad.db")
    if "ROCM_PATH" not in os.environ:
        make_rocm(folder / "rocm")
    # tinygrad does not look for LLVM 22 or later by itself.
    if libraries := sorted(Path("/usr/lib").glob("*/libLLVM-[2-9][0-9].so")):
        os.environ.setdefault("LLVM_PATH", str(libraries[-1]))


def make_rocm(root: Path) -> None:
    """FlyDSL's own back end needs two things of ROCm: lld, and the device libraries."""
    debians = sorted(Path("/usr/lib").glob("llvm-*/bin/ld.lld"))
    linker = shutil.which("ld.lld") or (debians[-1] if debians else None)
    triton = importlib.util.find_spec("triton")
    if linker is None or triton is None or triton.origin is None:
        return
    (root / "llvm/bin").mkdir(parents=True)
    (root / "llvm/bin/ld.lld").symlink_to(linker)
    (root / "amdgcn").mkdir()
    (root / "amdgcn/bitcode").symlink_to(Path(triton.origin).parent / "backends/amd/lib")
    os.environ["ROCM_PATH"] = str(root)


def lack_of(project: str) -> str | None:
    """What keeps a project's own back end from running here."""
    if project == "flydsl" and "ROCM_PATH" not in os.environ:
        return "FlyDSL's own back end needs ld.lld on PATH, or ROCM_PATH"
    if project == "tinygrad" and "LLVM_PATH" not in os.environ:
        return "tinygrad's own back end needs LLVM_PATH to name a libLLVM, of version 20 or later"
    return None
