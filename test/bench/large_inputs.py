"""Lowered modules that are large in one way each."""

from collections.abc import Callable

from compilers import Input
from workloads import BUILD, GENERATED_CHIP


def kernel(number: int, middle: str = "%new = llvm.add %mixed, %old : i32") -> str:
    return f"""
  llvm.func @kernel_{number}(%data: !llvm.ptr) attributes {{gpu.kernel, rocdl.kernel}} {{
    %lane = rocdl.workitem.id.x : i32
    %place = llvm.getelementptr %data[%lane] : (!llvm.ptr, i32) -> !llvm.ptr, i32
    %old = llvm.load %place : !llvm.ptr -> i32
    %salt = llvm.mlir.constant({number + 77} : i32) : i32
    %mixed = llvm.xor %old, %salt : i32
    {middle}
    llvm.store %new, %place : i32, !llvm.ptr
    llvm.return
  }}"""


def helpers(count: int, linkage: str, kernels: int) -> str:
    """Each calls the next, and the kernels call the first."""
    parts = []
    for number in range(count):
        call = f"llvm.call @helper_{number + 1}(%in) : (i32) -> i32"
        parts.append(f"""
  llvm.func {linkage} @helper_{number}(%in: i32) -> i32 attributes {{no_inline}} {{
    %inner = {call if number + 1 < count else "llvm.mul %in, %in : i32"}
    %out = llvm.sub %inner, %in : i32
    llvm.return %out : i32
  }}""")
    call = "%new = llvm.call @helper_0(%mixed) : (i32) -> i32"
    return "".join(parts + [kernel(number, call) for number in range(kernels)])


def variables(count: int) -> str:
    line = "\n  llvm.mlir.global @variable_{0}({0} : i64) {{addr_space = 1 : i32}} : i64"
    return kernel(0) + kernel(1) + "".join(map(line.format, range(count)))


def pointer_steps(count: int) -> str:
    """Our checks see the loads, and the optimiser drops them. LLVM's back end would take minutes
    on so many accesses in one block, for the peer too."""
    lines = ["%new = llvm.add %mixed, %old : i32", "%at0 = llvm.freeze %data : !llvm.ptr"]
    for step in range(count):
        lines += [
            f"%at{step + 1} = llvm.getelementptr %at{step}[3] : (!llvm.ptr) -> !llvm.ptr, i32",
            f"%unused{step} = llvm.load %at{step + 1} : !llvm.ptr -> i32",
        ]
    return kernel(0, "\n    ".join(lines))


def contracted_sums(count: int) -> str:
    """A loop for `version-loops`, which must know of each sum whether its rounding is fixed."""
    flags = "{fastmathFlags = #llvm.fastmath<contract>}"
    sums = (f"%sum{it + 1} = llvm.fadd %sum{it}, %term {flags} : f32" for it in range(count))
    lines = [
        "%one = llvm.mlir.constant(1 : i32) : i32",
        "llvm.br ^step(%one : i32)",
        "^step(%index: i32):",
        "%from = llvm.getelementptr %data[%index] : (!llvm.ptr, i32) -> !llvm.ptr, f32",
        "%term = llvm.load %from : !llvm.ptr -> f32",
        "%sum0 = llvm.load %place : !llvm.ptr -> f32",
        *sums,
        f"llvm.store %sum{count}, %place : f32, !llvm.ptr",
        "%new = llvm.add %index, %one : i32",
        '%is_last = llvm.icmp "sge" %new, %mixed : i32',
        "llvm.cond_br %is_last, ^done, ^step(%new : i32)",
        "^done:",
    ]
    return kernel(0, "\n    ".join(lines))


# A warning, since the stack's size is not known.
DYNAMIC_ALLOCA = """%slots = llvm.alloca %old x i32 : (i32) -> !llvm.ptr<5>
    llvm.store volatile %mixed, %slots : i32, !llvm.ptr<5>
    %new = llvm.load volatile %slots : !llvm.ptr<5> -> i32"""
# An error, since only RDNA has it.
OTHER_CHIPS = '%new = llvm.call_intrinsic "llvm.amdgcn.permlane64"(%mixed) : (i32) -> i32'

# Each with its largest size.
AXES: dict[str, tuple[Callable[[int], str], int]] = {
    "kernels": (lambda count: "".join(map(kernel, range(count))), 400),
    "warnings": (lambda count: "".join(kernel(it, DYNAMIC_ALLOCA) for it in range(count)), 800),
    "errors": (lambda count: "".join(kernel(it, OTHER_CHIPS) for it in range(count)), 1000),
    "exported helpers": (lambda count: helpers(count, "", kernels=2), 100),
    "shared helpers": (lambda count: helpers(count, "internal", kernels=count), 60),
    "variables": (variables, 10000),
    "pointer steps": (pointer_steps, 16000),
    "contracted sums": (contracted_sums, 8000),
}


def large_input(axis: str, count: int) -> Input:
    path = BUILD / f"{axis.replace(' ', '-')}-{count}.{GENERATED_CHIP}.mlir"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"gpu.module @large {{{AXES[axis][0](count)}\n}}\n")
    return Input(path)
