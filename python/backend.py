"""The build backend: maturin, pointed at the LLVM that `LLVM_CONFIG` names."""

import os
import subprocess
from pathlib import Path
from typing import Any

import maturin

ROOT = Path(__file__).resolve().parent.parent

build_sdist = maturin.build_sdist
get_requires_for_build_sdist = maturin.get_requires_for_build_sdist


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def choose_llvm() -> None:
    """Tells cargo, as the Makefile does."""
    llvm_config = os.environ.get("LLVM_CONFIG") or output_of("sh", ROOT / "scripts/find-llvm.sh")
    try:
        prefix = output_of(llvm_config, "--prefix")
    except OSError:
        raise SystemExit(
            f"error: building mlir-hsaco needs LLVM, MLIR and lld, but {llvm_config} cannot be run."
            " Set LLVM_CONFIG. On Debian, `make setup-build` in a checkout installs them"
        ) from None
    major = output_of(llvm_config, "--version").split(".")[0]
    supported = (ROOT / "scripts/llvm-versions.txt").read_text().split()
    if major not in supported:
        raise SystemExit(
            f"error: LLVM {' or '.join(supported)} is needed, but {llvm_config} is version {major}."
            " Set LLVM_CONFIG to another"
        )
    os.environ[f"LLVM_SYS_{major}1_PREFIX"] = prefix
    features = "self-contained" if major == "22" else f"self-contained,llvm-{major}"
    others = os.environ.get("MATURIN_PEP517_ARGS", "")
    os.environ["MATURIN_PEP517_ARGS"] = f"--features {features} {others}"


def build_wheel(*arguments: Any, **keywords: Any) -> str:
    choose_llvm()
    return str(maturin.build_wheel(*arguments, **keywords))


def build_editable(*arguments: Any, **keywords: Any) -> str:
    choose_llvm()
    return str(maturin.build_editable(*arguments, **keywords))
