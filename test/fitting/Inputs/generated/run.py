"""Compiles a program, and runs it with the real runtime on the stand-in for HIP."""

import os
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from generate import OUTSIDE
from kernel_library import C_DEFINITIONS, KERNEL, VALUES_INPUTS, build_kernel_library

HERE = Path(__file__).resolve().parent
# The stand-in of the runtime's tests declares HIP's types.
HIP_HEADERS = HERE.parents[2] / "runtime" / "Inputs" / "hip"
TIMEOUT_SECONDS = 120
# Any warning is a failure, and a kernel with many divisions may be short of registers.
COMMON_OPTIONS = "chip=gfx942 max-work-group-size=256 on-spill=ignore"


class Failure(Exception):
    """The compiler or the program did something wrong."""


@dataclass
class Outcome:
    printed: str
    counts: Counter[str]


def execute(command: list[object], **settings: object) -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, **settings
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]} does not end") from None
    if done.returncode:
        raise Failure(first_line(done.stderr) or f"{command[0]} ends with {done.returncode}")
    return done


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


class Runner:
    def __init__(self, built: Path, folder: Path) -> None:
        self.built, self.stand_in = built, folder / "hip.so"
        sources = sorted((HERE / "hip").glob("*.c"))
        sources += [VALUES_INPUTS / f"{name}.c" for name in ["device", "waves", "intrinsics"]]
        flags = ["-std=gnu23", "-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", *C_DEFINITIONS]
        flags += [f"-I{VALUES_INPUTS}", f"-I{HIP_HEADERS}"]
        subprocess.run(["clang", *flags, *sources, "-lm", "-o", self.stand_in], check=True)
        libraries = Path(shutil.which("mlir-runner")).resolve().parents[1] / "lib"
        self.libraries = [
            built / "libmlir_hsaco_runtime.so",
            libraries / "libmlir_c_runner_utils.so",
            self.stand_in,
        ]

    def compile(self, source: Path, options: str, folder: Path) -> None:
        """Fills the folder with the lowered program and its kernels' IR."""
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "dump").mkdir(parents=True)
        plugin = f"--load-pass-plugin={self.built / 'libmlir_hsaco.so'}"
        lower = f"--gpu-lower-to-hsaco={COMMON_OPTIONS} dump-dir=dump {options}"
        done = execute(["mlir-opt", source, plugin, lower], cwd=folder)
        if done.stderr:
            raise Failure(first_line(done.stderr))
        lowered = done.stdout.replace(f"llvm.call {OUTSIDE}", "llvm.call @")
        (folder / "lowered.mlir").write_text(lowered.replace("@free(", "@poisoning_free("))

    def add_false_noalias(self, folder: Path) -> None:
        """Optimises each module again, with `noalias` on all its kernels' pointers."""

        def marked(line: str) -> str:
            pointer = r"(ptr(?: addrspace\(1\))?) (?![^,]*noalias|addrspace)"
            return re.sub(pointer, r"\1 noalias ", line) if KERNEL.match(line) else line

        for stages in (folder / "dump").iterdir():
            source, again = folder / "noalias.ll", folder / "again"
            lines = (stages / "0-input.ll").read_text().splitlines()
            source.write_text("\n".join(map(marked, lines)))
            outputs = [f"--dump-dir={again}", "-o", folder / "noalias.hsaco"]
            execute([self.built / "mlir-hsaco", source, "--chip=gfx942", *outputs])
            (final,) = again.glob("*/4-final.ll")
            final.replace(stages / "4-final.ll")

    def link(self, folder: Path) -> None:
        build_kernel_library(folder / "dump", self.stand_in, folder / "kernels.so")

    def run(self, folder: Path, **variables: str) -> Outcome:
        variables["MLIR_HSACO_HIP_LIBRARY"] = str(self.stand_in)
        variables["STAND_IN_KERNELS"] = str(folder / "kernels.so")
        libraries = [f"--shared-libs={library}" for library in self.libraries]
        command = ["mlir-runner", "--entry-point-result=void", *libraries, folder / "lowered.mlir"]
        done = execute(command, env=os.environ | variables)
        counts = {name: int(count) for name, count in re.findall(r"(\S+)=(\d+)", done.stderr)}
        return Outcome(done.stdout, Counter(counts))
