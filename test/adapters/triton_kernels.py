"""Triton kernels, and how to compile them for a chip that is not in the machine."""

from collections.abc import Callable
from typing import Any

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.language.extra import libdevice


@triton.jit
def axpy(out, x, y, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + i, 1.7 * tl.load(x + i, i < n) + tl.load(y + i, i < n), i < n)


@triton.jit
def inverse_root(out, x, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + i, 1.0 / tl.sqrt_rn(tl.abs(tl.load(x + i))))


@triton.jit
def library_math(out, x, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    value = tl.load(x + i)
    tl.store(out + i, libdevice.tanh(value) + tl.sin(value) * tl.erf(value))


@triton.jit
def softmax(out, x, n, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    i = tl.program_id(0) * n + column
    row = tl.load(x + i, column < n, other=-float("inf"))
    weights = tl.exp(row - tl.max(row))
    tl.store(out + i, weights / tl.sum(weights), column < n)


@triton.jit
def layer_norm(out, x, gain, BLOCK: tl.constexpr):
    column = tl.arange(0, BLOCK)
    i = tl.program_id(0) * BLOCK + column
    row = tl.load(x + i).to(tl.float32)
    centred = row - tl.sum(row) / BLOCK
    scale = tl.rsqrt(tl.sum(centred * centred) / BLOCK + 1e-5)
    tl.store(out + i, centred * scale * tl.load(gain + column))


@triton.jit
def transpose(out, x, TILE: tl.constexpr):
    side = tl.arange(0, TILE)
    i = tl.program_id(0) * TILE * TILE + side[:, None] * TILE + side[None, :]
    tl.store(out + i, tl.trans(tl.load(x + i)))


@triton.jit
def prefix_sum(out, x, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + i, tl.cumsum(tl.load(x + i), 0))


@triton.jit
def histogram(counts, x, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.atomic_add(counts + (tl.load(x + i, i < n) & 63), 1, i < n, sem="relaxed")


@triton.jit
def dropout(out, x, seed, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + i, tl.where(tl.rand(seed, i) > 0.25, tl.load(x + i) / 0.75, 0.0))


@triton.jit(noinline=True)
def polynomial(x):
    return (x * 0.5 + 2.0) * x - 3.0


@triton.jit
def with_call(out, x):
    i = tl.program_id(0)
    tl.store(out + i, polynomial(tl.load(x + i)))


@triton.jit
def matmul(out, a, b, k, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr):
    rows = tl.program_id(0) * M + tl.arange(0, M)[:, None]
    columns = tl.arange(0, N)[None, :]
    step = tl.arange(0, K)
    total = tl.zeros((M, N), tl.float32)
    for start in range(0, k, K):
        left = tl.load(a + rows * k + start + step[None, :])
        right = tl.load(b + (start + step[:, None]) * N + columns)
        total = tl.dot(left, right, total)
    tl.store(out + rows * N + columns, total)


@triton.jit
def attention(out, q, k, v, n, M: tl.constexpr, N: tl.constexpr, D: tl.constexpr):
    depth = tl.arange(0, D)
    own = (tl.program_id(0) * M + tl.arange(0, M))[:, None] * D + depth[None, :]
    queries = tl.load(q + own)
    peak = tl.full((M,), -float("inf"), tl.float32)
    weight = tl.zeros((M,), tl.float32)
    total = tl.zeros((M, D), tl.float32)
    for start in range(0, n, N):
        others = start + tl.arange(0, N)
        scores = tl.dot(queries, tl.load(k + others[None, :] * D + depth[:, None])) * 0.125
        higher = tl.maximum(peak, tl.max(scores, 1))
        shares = tl.exp2(scores - higher[:, None])
        decay = tl.exp2(peak - higher)
        weight = weight * decay + tl.sum(shares, 1)
        values = tl.load(v + others[:, None] * D + depth[None, :])
        total = tl.dot(shares.to(tl.float16), values, total * decay[:, None])
        peak = higher
    tl.store(out + own, total / weight[:, None])


# Each has a function, its parameters' types and its constants.
KERNELS: dict[str, tuple[Any, str, dict[str, int]]] = {
    "axpy": (axpy, "*fp32 *fp32 *fp32 i32", {"BLOCK": 1024}),
    "inverse_root": (inverse_root, "*fp32 *fp32", {"BLOCK": 256}),
    "library_math": (library_math, "*fp32 *fp32", {"BLOCK": 512}),
    "softmax": (softmax, "*fp32 *fp32 i32", {"BLOCK": 1024}),
    "layer_norm": (layer_norm, "*fp16 *fp16 *fp32", {"BLOCK": 2048}),
    "transpose": (transpose, "*fp32 *fp32", {"TILE": 64}),
    "prefix_sum": (prefix_sum, "*i32 *i32", {"BLOCK": 1024}),
    "histogram": (histogram, "*i32 *i32 i32", {"BLOCK": 512}),
    "dropout": (dropout, "*fp32 *fp32 i32", {"BLOCK": 512}),
    "with_call": (with_call, "*fp32 *fp32", {}),
    "matmul_64": (matmul, "*fp32 *fp16 *fp16 i32", {"M": 64, "N": 64, "K": 32}),
    "matmul_128": (matmul, "*fp16 *fp16 *fp16 i32", {"M": 128, "N": 128, "K": 64}),
    "attention_64": (attention, "*fp16 *fp16 *fp16 *fp16 i32", {"M": 64, "N": 32, "D": 64}),
    "attention_128": (attention, "*fp16 *fp16 *fp16 *fp16 i32", {"M": 128, "N": 64, "D": 128}),
}


def target_of(chip: str) -> Any:
    return GPUTarget("hip", chip, 64 if chip.startswith("gfx9") else 32)


def source_of(name: str) -> Any:
    function, types, constants = KERNELS[name]
    kinds = types.split() + ["constexpr"] * len(constants)
    # A launch would find these for aligned sizes, and for tensors of under 2 GB.
    facts = {}
    for index, kind in enumerate(types.split()):
        small = [["tt.pointer_range", 32]] if kind.startswith("*") else []
        facts[(index,)] = [["tt.divisibility", 16], *small]
    signature = dict(zip(function.arg_names, kinds, strict=True))
    return ASTSource(function, signature, constants, facts)


def compile_kernel(name: str, chip: str = "gfx942", **options: Any) -> Any:
    return triton.compile(source_of(name), target=target_of(chip), options=options)


def build(name: str, chip: str) -> bytes:
    """The code object, from the front end on."""
    return bytes(compile_kernel(name, chip).asm["hsaco"])


def prepare_step(name: str, chip: str) -> Callable[[], bytes]:
    """Runs the front end. The result runs whichever back end is installed when it is called."""
    llvm_ir = compile_kernel(name, chip).asm["llir"]
    backend = make_backend(target_of(chip))
    options = backend.parse_options({})
    return lambda: backend.make_hsaco(backend.make_amdgcn(llvm_ir, {}, options), {}, options)
