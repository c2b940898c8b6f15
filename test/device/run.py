"""Compiles and runs programs, and says what became of each kernel."""

import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from code_objects import llvm_tool
from compilers import Failure
from kernel import Region
from program import program

VERDICT = re.compile(r"^kernel (\d+): (.*)$", re.M)


@dataclass(frozen=True)
class Fault:
    # `mismatch`, `compilation` or `launch`. A reduced kernel must fail in the same way.
    kind: str
    message: str


@dataclass(frozen=True)
class Runner:
    # The folder with the plugin and the runtime.
    built: Path
    options: str
    uses_device: bool
    # A command with `{program}` in it, in place of `mlir-runner`.
    command: str | None

    def lowering(self, source: Path, lowered: Path) -> list[str]:
        plugin = f"--load-pass-plugin={self.built / 'libmlir_hsaco.so'}"
        flag = f"--gpu-lower-to-hsaco=cache=false on-spill=ignore {self.options}"
        return [str(llvm_tool("mlir-opt")), str(source), plugin, flag, "-o", str(lowered)]

    def launching(self, lowered: Path) -> list[str]:
        if self.command:
            return [it.replace("{program}", str(lowered)) for it in shlex.split(self.command)]
        runner = Path(llvm_tool("mlir-runner"))
        libraries = [
            self.built / "libmlir_hsaco_runtime.so",
            runner.parent.parent / "lib" / "libmlir_c_runner_utils.so",
        ]
        shared = [f"--shared-libs={it}" for it in libraries]
        return [str(runner), str(lowered), "--entry-point-result=void", *shared]

    def check_set_up(self) -> None:
        """Without a device, every kernel would seem to be at fault."""
        if fault := self.run({0: Region(())}).get(0):
            raise Failure(f"an empty kernel does not run: {fault.message}")

    def run(self, kernels: dict[int, Region]) -> dict[int, Fault]:
        """The faults, by the number of their kernel."""
        if not kernels:
            return {}
        with tempfile.TemporaryDirectory() as folder:
            source, lowered = Path(folder, "program.mlir"), Path(folder, "lowered.mlir")
            source.write_text(program(kernels, self.uses_device))
            compiler = execute(self.lowering(source, lowered))
            if compiler.returncode != 0:
                return self.find_uncompiled(kernels, compiler.stderr)
            process = execute(self.launching(lowered))

        verdicts = {int(number): text for number, text in VERDICT.findall(process.stdout)}
        faults = {it: Fault("mismatch", text) for it, text in verdicts.items() if text != "ok"}
        if left := [it for it in kernels if it not in verdicts]:
            message = f"ended with status {process.returncode}: {process.stderr.strip()[-1000:]}"
            faults[left[0]] = Fault("launch", message)
            faults |= self.run({it: kernels[it] for it in left[1:]})
        return faults

    def find_uncompiled(self, kernels: dict[int, Region], errors: str) -> dict[int, Fault]:
        numbers = list(kernels)
        if len(numbers) == 1:
            return {numbers[0]: Fault("compilation", errors.strip()[:1000])}
        first, second = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        faults = self.run({it: kernels[it] for it in first})
        return faults | self.run({it: kernels[it] for it in second})


def execute(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace")
