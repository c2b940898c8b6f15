"""Makes the project's own inputs, and lowers them with MLIR's stock passes."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path

from code_objects import llvm_tool
from compilers import Input, inputs_in, output_of

KERNELS = Path(__file__).resolve().parent / "kernels"
BUILD = KERNELS.parents[2] / "build" / "bench"
GENERATED_CHIP = "gfx942"

UFUNC_OPERATIONS = "exp exp2 expm1 log log2 log1p sin cos tan atan tanh erf".split()
UFUNC_TYPES = ["f16", "f32", "f64"]

# From linalg to one gpu.launch an operation.
TO_LAUNCHES = [
    "convert-linalg-to-parallel-loops",
    "func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=16,16},gpu-map-parallel-loops)",
    "convert-parallel-loops-to-gpu",
    "lower-affine",
    "canonicalize",
]
OUTLINING = ["gpu-launch-sink-index-computations", "gpu-kernel-outlining"]


def kernel_lowering(chip: str) -> str:
    to_rocdl = f"convert-scf-to-cf,convert-gpu-to-rocdl{{chipset={chip}}}"
    return f"gpu.module({to_rocdl},canonicalize,cse,reconcile-unrealized-casts)"


def lower(name: str, chip: str, text: str) -> Input:
    # The host function is made private so that it is dropped at the end.
    outlining = ["inline", "symbol-privatize", *TO_LAUNCHES, *OUTLINING, "symbol-dce"]
    passes = [*(outlining if "func.func" in text else []), kernel_lowering(chip)]
    return after_passes(name, chip, text, passes)


def after_passes(name: str, chip: str, text: str, passes: list[str]) -> Input:
    source = BUILD / "sources" / f"{name}.{chip}.mlir"
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(text)
    lowered = BUILD / source.name
    pipeline = f"--pass-pipeline=builtin.module({','.join(passes)})"
    output_of([str(llvm_tool("mlir-opt")), str(source), pipeline, "-o", str(lowered)])
    return Input(lowered)


def ufunc(name: str, operation: str, element: str, scale: int = 2) -> str:
    """A grid-stride loop for out = scale * operation(in)."""
    array = f"memref<?x{element}>"
    return f"""
  gpu.func @{name}(%in: {array}, %out: {array}) kernel {{
    %c0 = arith.constant 0 : index
    %scale = arith.constant {scale}.0 : {element}
    %length = memref.dim %in, %c0 : {array}
    %first = gpu.global_id x
    %groups = gpu.grid_dim x
    %group_size = gpu.block_dim x
    %stride = arith.muli %groups, %group_size : index
    scf.for %i = %first to %length step %stride {{
      %x = memref.load %in[%i] : {array}
      %y = math.{operation} %x : {element}
      %scaled = arith.mulf %y, %scale : {element}
      memref.store %scaled, %out[%i] : {array}
    }}
    gpu.return
  }}
"""


def tiled_product(tiles: int, steps: int) -> str:
    """A large kernel, as tile compilers write: a wave keeps `tiles` squared MFMA results in
    registers, takes `steps` steps an iteration, and ends with an activation."""
    side, pairs = range(tiles), list(product(range(tiles), repeat=2))
    half, single = "vector<4xf16>", "vector<4xf32>"
    operand, result = "memref<4096x4096xf16>", "memref<4096x4096xf32>"
    head = [f"%c{it} = arith.constant {it} : index" for it in [4, *range(0, 257, 16), 4096]]
    head += [
        f"%zeros = arith.constant dense<0.0> : {single}",
        "%lane = gpu.thread_id x",
        "%line = arith.remui %lane, %c16 : index",
        "%quarter = arith.divui %lane, %c16 : index",
        "%offset = arith.muli %quarter, %c4 : index",
    ]
    for name, axis in [("a", "y"), ("b", "x")]:
        head += [
            f"%{axis} = gpu.block_id {axis}",
            f"%{name}_first = arith.muli %{axis}, %c{16 * tiles} : index",
        ]
        for i in side:
            head += [
                f"%{name}_top{i} = arith.addi %{name}_first, %c{16 * i} : index",
                f"%{name}_row{i} = arith.addi %{name}_top{i}, %line : index",
            ]
    body = ["%k = arith.addi %start, %offset : index"]
    for step in range(steps):
        body.append(f"%k{step} = arith.addi %k, %c{16 * step} : index")
        for name, i in product("ab", side):
            place = f"%{name}[%{name}_row{i}, %k{step}]"
            body.append(f"%{name}{i}_{step} = vector.load {place} : {operand}, {half}")
        for i, j in pairs:
            body.append(
                f"%s{i}{j}_{step + 1} = amdgpu.mfma 16x16x16 %b{j}_{step} * %a{i}_{step} + "
                f"%s{i}{j}_{step} blgp = none : {half}, {half}, {single}"
            )
    types = ", ".join([single] * len(pairs))
    starts = ", ".join(f"%s{i}{j}_0 = %zeros" for i, j in pairs)
    loop = [
        f"%sums:{len(pairs)} = scf.for %start = %c0 to %c4096 step %c{16 * steps}",
        f"iter_args({starts}) -> ({types}) {{",
        *body,
        f"scf.yield {', '.join(f'%s{i}{j}_{steps}' for i, j in pairs)} : {types} }}",
    ]
    tail = [f"%column{j} = arith.addi %b_top{j}, %offset : index" for j in side]
    for index, (i, j) in enumerate(pairs):
        tail += [
            f"%out{index} = math.exp2 %sums#{index} : {single}",
            f"vector.store %out{index}, %c[%a_row{i}, %column{j}] : {result}, {single}",
        ]
    lines = "\n    ".join(head + loop + tail)
    return f"""
  gpu.func @tiled_product(%a: {operand}, %b: {operand}, %c: {result})
      kernel attributes {{known_block_size = array<i32: 64, 1, 1>}} {{
    {lines}
    gpu.return
  }}
"""


def module(name: str, kernels: Iterable[str]) -> str:
    return f"gpu.module @{name} {{{''.join(kernels)}}}\n"


def own_inputs() -> list[Input]:
    ufuncs = (
        ufunc(f"{operation}_{element}", operation, element)
        for operation, element in product(UFUNC_OPERATIONS, UFUNC_TYPES)
    )
    return [
        *(lower(file.name, file.chip, file.path.read_text()) for file in inputs_in(KERNELS)),
        lower("tiled-product", GENERATED_CHIP, module("large", [tiled_product(tiles=4, steps=8)])),
        lower("manykernels", GENERATED_CHIP, module("ufuncs", ufuncs)),
    ]


def numbered_kernel(number: int) -> str:
    """These all differ in their code, and all cost the same to compile."""
    return ufunc(f"kernel_{number}", "exp", "f32", scale=1000 + number)


def distinct_modules(count: int) -> Input:
    modules = (module(f"module_{number}", [numbered_kernel(number)]) for number in range(count))
    return lower(f"modules-{count}", GENERATED_CHIP, "".join(modules))


def one_module_of(count: int) -> Input:
    kernels = map(numbered_kernel, range(count))
    return lower(f"kernels-{count}", GENERATED_CHIP, module("all", kernels))


def model_with_launches() -> Input:
    text = (KERNELS / f"model.{GENERATED_CHIP}.mlir").read_text()
    return after_passes("launches", GENERATED_CHIP, text, ["inline", *TO_LAUNCHES])


def renamed_layers(count: int) -> Input:
    """Equal launches in functions of different names, which outlining gives to their kernels."""
    layers = (
        f"""
func.func @layer_{number}(%data: memref<256x128xf32>) {{
  linalg.exp ins(%data : memref<256x128xf32>) outs(%data : memref<256x128xf32>)
  return
}}"""
        for number in range(count)
    )
    return after_passes(f"layers-{count}", GENERATED_CHIP, "".join(layers), TO_LAUNCHES)
