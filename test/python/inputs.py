"""What the tests share. lay-out.sh has laid out the folder above this one."""

import itertools
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent.parent
DIST = HERE / "dist"
SOFTPLUS = (HERE / "softplus.mlir").read_text()

SCALE = """\
gpu.module @kernels {
  gpu.func @scale(%data: memref<64xf32>, %factor: f32) kernel {
    %i = gpu.thread_id x
    %old = memref.load %data[%i] : memref<64xf32>
    %new = arith.divf %old, %factor : f32
    memref.store %new, %data[%i] : memref<64xf32>
    gpu.return
  }
}
"""
FORCE_WAITS = "-amdgpu-waitcnt-forcezero"

_numbers = itertools.count(100_000)


def storing(number=None):
    """LLVM text. Without a number, no cache has it."""
    return f"""\
define amdgpu_kernel void @store(ptr %out) {{
  store i32 {next(_numbers) if number is None else number}, ptr %out
  ret void
}}
"""


def slow_modules(count, steps=1500):
    """MLIR text, each of whose modules takes a good part of a second."""
    text = ""
    for index in range(count):
        text += f"gpu.module @m{index} {{ gpu.func @k(%data: memref<64xf32>) kernel {{\n"
        text += "%i = gpu.thread_id x\n%v0 = memref.load %data[%i] : memref<64xf32>\n"
        text += f"%c = arith.constant {next(_numbers)}.0 : f32\n"
        text += "".join(f"%v{n + 1} = arith.divf %c, %v{n} : f32\n" for n in range(steps))
        text += f"memref.store %v{steps}, %data[%i] : memref<64xf32>\ngpu.return }} }}\n"
    return text


def spilling(values=150):
    """LLVM text that keeps more values live than it has registers."""
    loads = "".join(
        f"  %v{n} = load volatile float, ptr addrspace(1) %data\n" for n in range(values)
    )
    stores = "".join(
        f"  store volatile float %v{n}, ptr addrspace(1) %data\n" for n in range(values)
    )
    head = "define amdgpu_kernel void @hoard(ptr addrspace(1) %data) #0 {\n"
    return head + loads + stores + '  ret void\n}\nattributes #0 = {"amdgpu-num-vgpr"="24"}\n'


def run(*command, **keywords):
    """Standard output, as bytes."""
    done = subprocess.run(command, capture_output=True, timeout=300, **keywords)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


def run_python(script, **keywords):
    """In a process of its own, which can import this module."""
    return run(sys.executable, "-c", script, cwd=HERE / "tests", **keywords).decode()
