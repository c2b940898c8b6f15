"""FlyDSL kernels, and how to compile them for a chip that is not in the machine.

Each takes pointers, the first of them for its result, and runs in work-groups of 256.
"""

import dataclasses
import importlib.util
import os
import sys
from collections.abc import Callable
from typing import Any
from unittest import mock

# FlyDSL imports PyTorch for its tensor types, which these kernels do not use.
if "torch" not in sys.modules and importlib.util.find_spec("torch") is None:
    stream = mock.Mock(Stream=type("Stream", (), {}))
    sys.modules["torch"] = mock.Mock(Tensor=type("Tensor", (), {}), cuda=stream)

import flydsl.compiler as flyc
import flydsl.expr as fx
from flydsl._mlir import ir
from flydsl._mlir.dialects import gpu
from flydsl.compiler import jit_function

BLOCK = 256


def item():
    return fx.Int32(fx.block_idx.x) * BLOCK + fx.Int32(fx.thread_idx.x)


def shared_floats(count):
    return fx.SharedAllocator().allocate(fx.Array[fx.Float32, count]).peek()


@flyc.kernel
def axpy(out: fx.Pointer, x: fx.Pointer, y: fx.Pointer):
    i = item()
    if i < 500:
        out[i] = x[i] * 1.7 + y[i]


@flyc.kernel
def gelu(out: fx.Pointer, x: fx.Pointer):
    i = item()
    out[i] = x[i] * 0.5 * (fx.erf(x[i] * 0.70710678) + 1.0)


@flyc.kernel
def library_math(out: fx.Pointer, x: fx.Pointer):
    i = item()
    out[i] = fx.sin(x[i]) * fx.cos(x[i]) + fx.log1p(fx.absf(x[i]))


@flyc.kernel
def half_vectors(out: fx.Pointer, x: fx.Pointer, y: fx.Pointer):
    i = item() * 8
    left, right = fx.generic_load(x + i, count=8), fx.generic_load(y + i, count=8)
    fx.generic_store(out + i, left * right + left)


@flyc.kernel
def divide(out: fx.Pointer, x: fx.Pointer, y: fx.Pointer):
    i = item()
    out[i] = x[i] // ((y[i] & 1023) + 1) + x[i] % 7


@flyc.kernel
def wave_softmax(out: fx.Pointer, x: fx.Pointer):
    i = item()
    width = fx.num_warp_threads()
    peak = x[i]
    for bit in fx.range_constexpr(5):
        peak = fx.maxnumf(peak, fx.shuffle_xor(peak, 1 << bit, width))
    weight = fx.exp(x[i] - peak)
    total = weight
    for bit in fx.range_constexpr(5):
        total = total + fx.shuffle_xor(total, 1 << bit, width)
    out[i] = weight / total


@flyc.kernel
def block_sum(out: fx.Pointer, x: fx.Pointer):
    own = fx.Int32(fx.thread_idx.x)
    sums = shared_floats(BLOCK)
    sums[own] = x[item()]
    for bit in fx.range_constexpr(7, -1, -1):
        fx.barrier()
        if own < (1 << bit):
            sums[own] = sums[own] + sums[own + (1 << bit)]
    if own == 0:
        out[fx.Int32(fx.block_idx.x)] = sums[0]


@flyc.kernel
def transpose(out: fx.Pointer, x: fx.Pointer):
    own = fx.Int32(fx.thread_idx.x)
    tile = shared_floats(16 * 17)
    tile[own // 16 * 17 + own % 16] = x[item()]
    fx.barrier()
    out[item()] = tile[own % 16 * 17 + own // 16]


@flyc.kernel
def histogram(counts: fx.Pointer, x: fx.Pointer):
    fx.atomic_add(counts + (x[item()] & 63), fx.Int32(1))


@flyc.kernel
def buffer_stencil(out: fx.Pointer, x: fx.Pointer):
    i = item()
    row = fx.rocdl.make_buffer_ptr(x, 4096)
    out[i] = (row[i] + row[i + 2]) * 0.25 + row[i + 1] * 0.5


@flyc.kernel
def matvec(out: fx.Pointer, matrix: fx.Pointer, x: fx.Pointer):
    i = item()
    total = fx.Float32(0.0)
    for k in range(fx.Int32(48)):
        total = total + matrix[i * 48 + k] * x[k]
    out[i] = total


@flyc.kernel
def register_tile(out: fx.Pointer, a: fx.Pointer, b: fx.Pointer):
    i = item()
    for row in fx.range_constexpr(8):
        total = fx.Vector.filled(8, 0.0, fx.Float32)
        for k in fx.range_constexpr(8):
            total = total + fx.generic_load(b + k * 8, count=8) * a[i * 64 + row * 8 + k]
        fx.generic_store(out + (i * 64 + row * 8), total)


F16, F32, I32 = fx.Float16, fx.Float32, fx.Int32

# Each has a function, the type of its elements, the number of its pointers and its compile hints.
KERNELS: dict[str, tuple[Any, Any, int, dict[str, Any]]] = {
    "axpy": (axpy, F32, 3, {}),
    "gelu": (gelu, F32, 2, {}),
    "library_math": (library_math, F32, 2, {}),
    "fast_math": (library_math, F32, 2, {"fast_fp_math": True}),
    "half_vectors": (half_vectors, F16, 3, {}),
    "divide": (divide, I32, 3, {}),
    "wave_softmax": (wave_softmax, F32, 2, {}),
    "block_sum": (block_sum, F32, 2, {}),
    "transpose": (transpose, F32, 2, {}),
    "histogram": (histogram, I32, 2, {}),
    "buffer_stencil": (buffer_stencil, F32, 2, {}),
    "matvec": (matvec, F32, 3, {}),
    "register_tile": (register_tile, F32, 3, {}),
}


def on_chip(chip: str) -> Any:
    return mock.patch.dict(os.environ, FLYDSL_GPU_ARCH=chip, ARCH=chip, COMPILE_ONLY="1")


def make_launcher(kernel: Any, count: int) -> Any:
    @flyc.jit
    def launch(out: fx.Pointer, x: fx.Pointer, y: fx.Pointer):
        kernel(*[out, x, y][:count]).launch(grid=(2, 1, 1), block=(BLOCK, 1, 1))

    return launch


def run_launcher(launcher: Any, element: Any = F32, chip: str = "gfx942") -> Any:
    """Returns FlyDSL's `CompiledArtifact`."""
    with on_chip(chip):
        launcher(*[flyc.from_c_void_p(element, None, assumed_align=16) for _ in range(3)])
    return launcher._last_compiled[1]


def compile_kernel(name: str, chip: str = "gfx942", **more_hints: Any) -> Any:
    kernel, element, count, hints = KERNELS[name]
    launcher = flyc.compile[hints | more_hints](make_launcher(kernel, count))
    return run_launcher(launcher, element, chip)


def object_in(module: Any) -> bytes:
    (binary,) = [it for it in module.body.operations if it.operation.name == "gpu.binary"]
    (only,) = binary.attributes["objects"]
    return bytes(gpu.ObjectAttr(only).object)


def object_of(artifact: Any) -> bytes:
    with jit_function._create_mlir_context():
        return object_in(ir.Module.parse(artifact.ir))


def build(name: str, chip: str) -> bytes:
    """The code object, from the front end on."""
    return object_of(compile_kernel(name, chip))


def prepare_step(name: str, chip: str) -> Callable[[], bytes]:
    """Runs the front end. The result runs whichever back end is installed when it is called."""
    context = jit_function._create_mlir_context()

    def run_passes(asm: str, choose: Callable[[list[str]], list[str]]) -> Any:
        backend = flyc.get_backend(arch=chip)
        config = jit_function._pipeline_fragments_for_mode(backend, compile_hints=KERNELS[name][3])
        config = dataclasses.replace(config, fragments=choose(config.fragments))
        with context:
            return jit_function.MlirCompiler.compile(asm, func_name=name, config=config)

    def target_and_last(passes: list[str]) -> list[str]:
        return [it for it in passes if it.startswith("rocdl-attach-target")] + passes[-1:]

    # An artifact from the disk cache has no source.
    with mock.patch.dict(os.environ, FLYDSL_RUNTIME_ENABLE_CACHE="0"):
        traced = compile_kernel(name, chip).source_ir
    lowered = str(run_passes(traced, lambda passes: passes[:-1]))
    return lambda: object_in(run_passes(lowered, target_and_last))
