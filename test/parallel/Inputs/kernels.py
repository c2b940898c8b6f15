"""kernels.py COUNT SHARED: prints a module of kernels that are worth a part each, and that all use
one thing. Each leaves in `out` a number that depends on its own index."""

import sys

LOAD = """%place = getelementptr i32, ptr addrspace({0}) @shared, i32 %lane
  %seed = load i32, ptr addrspace({0}) %place"""
THROUGH_LDS = """%own = getelementptr i32, ptr addrspace(3) @shared, i32 %lane
  store volatile i32 %lane, ptr addrspace(3) %own
  %seed = load volatile i32, ptr addrspace(3) %own"""


def table(length):
    return f"[{length} x i32] [{', '.join(f'i32 {it * it + 1}' for it in range(length))}]"


# Its definition, and how a kernel gets `%seed` from it.
SHARED = {
    "nothing": ("", "%seed = add i32 %lane, 1"),
    "small-constant": (f"@shared = internal addrspace(4) constant {table(64)}", LOAD.format(4)),
    "large-constant": (f"@shared = internal addrspace(4) constant {table(4096)}", LOAD.format(4)),
    "exported-constant": (f"@shared = addrspace(4) constant {table(64)}", LOAD.format(4)),
    "lds": ("@shared = internal addrspace(3) global [64 x i32] undef", THROUGH_LDS),
    "dynamic-lds": ("@shared = external addrspace(3) global [0 x i32], align 4", THROUGH_LDS),
    "variable": (f"@shared = addrspace(1) global {table(64)}", LOAD.format(1)),
    "function": (
        "define i32 @shared(i32 %in) noinline {\n  %out = mul i32 %in, %in\n  ret i32 %out\n}",
        "%seed = call i32 @shared(i32 %lane)",
    ),
}
STEPS = 160


def kernel(number, seed):
    steps = "".join(
        f"""
  %a{it} = lshr i32 %v{it}, {it % 13 + 1}
  %b{it} = xor i32 %a{it}, %v{it}
  %v{it + 1} = mul i32 %b{it}, {2 * (number + it) + 1001}"""
        for it in range(STEPS)
    )
    return f"""
; LAUNCH: kernel_{number}(out) items=4 lds=16
define amdgpu_kernel void @kernel_{number}(ptr addrspace(1) %out) {{
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  {seed}
  %v0 = add i32 %seed, {number + 1}{steps}
  %result = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %v{STEPS}, ptr addrspace(1) %result
  ret void
}}"""


definition, seed = SHARED[sys.argv[2]]
print(definition, *(kernel(number, seed) for number in range(int(sys.argv[1]))))
