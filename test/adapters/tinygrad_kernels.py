"""tinygrad programs of one kernel each, and how to compile them on its NULL device."""

from collections.abc import Callable
from typing import Any

from tinygrad import Context, Device, Tensor, dtypes
from tinygrad.codegen import to_program
from tinygrad.uop.ops import Ops

F16, F32, I32 = dtypes.half, dtypes.float, dtypes.int

# Each has a function, and its inputs' types and shapes.
KERNELS: dict[str, tuple[Callable[..., Any], list[tuple[Any, ...]]]] = {
    "axpy": (lambda x, y: 1.7 * x + y, [(F32, 4096), (F32, 4096)]),
    "gelu": (lambda x: x.gelu(), [(F32, 4096)]),
    "sine": (lambda x: x.sin(), [(F32, 1024)]),
    "half_norm": (lambda x, y: (x * x + y * y).sqrt(), [(F16, 4096), (F16, 4096)]),
    "row_sum": (lambda x: x.sum(1), [(F32, 16, 256)]),
    "column_max": (lambda x: x.max(0), [(F32, 64, 128)]),
    "transpose": (lambda x: x.T.contiguous(), [(F32, 64, 96)]),
    "divide": (lambda x, y: x // (y.abs() + 1) + x % 7, [(I32, 2048), (I32, 2048)]),
    "prefix_sum": (lambda x: x.cumsum(1), [(I32, 4, 128)]),
    "max_pool": (lambda x: x.max_pool2d(3, 2, padding=1), [(F32, 1, 4, 32, 32)]),
    "conv": (lambda x, w: x.conv2d(w, padding=1).relu(), [(F32, 1, 8, 16, 16), (F32, 16, 8, 3, 3)]),
    "matmul_f32": (lambda a, b: a @ b, [(F32, 64, 64), (F32, 64, 64)]),
    "matmul_f16": (lambda a, b: a @ b, [(F16, 128, 64), (F16, 64, 128)]),
}


def on_chip(chip: str) -> Any:
    return Context(DEV=f"NULL:AMDLLVM:{chip}")


def result_of(name: str) -> Any:
    function, inputs = KERNELS[name]
    return function(*[Tensor.empty(*shape, dtype=dtype) for dtype, *shape in inputs])


def program_of(name: str, chip: str) -> Any:
    with on_chip(chip):
        calls = result_of(name).schedule_linear().src
        (kernel,) = [call.src[0] for call in calls if call.src[0].op is Ops.SINK]
        return to_program(kernel, Device["NULL"].renderer)


def build(name: str, chip: str) -> bytes:
    """The code object, from the front end on."""
    return bytes(program_of(name, chip).src[-1].arg)


def prepare_step(name: str, chip: str) -> Callable[[], bytes]:
    """Runs the front end. The result runs whichever back end is installed when it is called."""
    llvm_ir = program_of(name, chip).src[-2].arg

    def step() -> bytes:
        with on_chip(chip):
            return bytes(Device["NULL"].compiler.compile(llvm_ir))

    return step
