"""Random modules whose kernels are worth a part each, and share helpers and data."""

import re

LINKAGES = ["internal", "internal", "linkonce_odr", "linkonce_odr hidden", "", "hidden", "weak_odr"]
# Enough for a kernel to be worth a part, and for a helper to be inlined only into its sole caller.
KERNEL_STEPS, LARGE_HELPER_STEPS = 130, 330


def scramble(start, steps, salt):
    """Integer work on `start`, which ends in `%mixed`."""
    lines = [f"%v0 = add i32 {start}, {salt}"]
    for it in range(steps):
        lines.append(f"%a{it} = lshr i32 %v{it}, {it % 13 + 1}")
        lines.append(f"%b{it} = xor i32 %a{it}, %v{it}")
        lines.append(f"%v{it + 1} = mul i32 %b{it}, {2 * (salt + it) + 1001}")
    return [*lines, f"%mixed = and i32 %v{steps}, 63"]


def table(random, name):
    length = random.choice([64, 2048])
    linkage = random.choice(["internal", "private", "linkonce_odr", "linkonce_odr hidden", ""])
    values = ", ".join(f"float {it % 97 + 1.5}" for it in range(length))
    return f"@{name} = {linkage} addrspace(4) constant [{length} x float] [{values}]"


def read(random, tables):
    """Leaves in `%read` one of the shared data, or `%x` itself."""
    name = random.choice([*tables, *tables, "tile", "counter", None, None])
    if name is None:
        return ["%read = fneg float %x"]
    if name == "tile":
        return [
            "%slot = getelementptr float, ptr addrspace(3) @tile, i32 %lane",
            "store volatile float %x, ptr addrspace(3) %slot",
            "%read = load volatile float, ptr addrspace(3) %slot",
        ]
    if name == "counter":
        return ["%read = load volatile float, ptr addrspace(1) @counter"]
    index = random.choice(["%mixed", "%mixed", "5"])
    return [
        f"%place = getelementptr float, ptr addrspace(4) @{name}, i32 {index}",
        "%read = load float, ptr addrspace(4) %place",
    ]


def helper(random, name, flags, tables):
    """It ends with a product, which a caller's sum may absorb."""
    head = f"define {random.choice(LINKAGES)} float @{name}(float %x, float %power, i32 %lane)"
    head += random.choice(["", "", " noinline", " alwaysinline"])
    return head, [
        *scramble("%lane", random.choice([2, LARGE_HELPER_STEPS]), 7),
        *read(random, tables),
        "%count = uitofp i32 %mixed to float",
        "%scale = call float @llvm.exp2.f32(float %power)",
        "%factor = fmul float %count, %scale",
        f"%product = fmul {flags} float %factor, %read",
        "ret float %product",
    ]


def kernel(random, number, flags, tables, helpers):
    head = f"define amdgpu_kernel void @kernel_{number}(ptr addrspace(1) %out, float %x)"
    term = "%term = fadd float %x, 1.0"
    if helpers:
        power = random.choice(["%x", "%x", f"{number}.0"])
        term = f"%term = call float @{random.choice(helpers)}(float %x, float {power}, i32 %lane)"
    return head + ' "amdgpu-flat-work-group-size"="1,256"', [
        "%lane = call i32 @llvm.amdgcn.workitem.id.x()",
        *scramble("%lane", KERNEL_STEPS, number),
        *(read(random, tables) if helpers else ["%read = uitofp i32 %mixed to float"]),
        term,
        f"%sum = fadd {flags} float %term, %read",
        "%own = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %lane",
        "store float %sum, ptr addrspace(1) %own",
        "%next = getelementptr i32, ptr addrspace(1) %own, i32 1",
        "store i32 %mixed, ptr addrspace(1) %next",
        "ret void",
    ]


DEBUG_INFO = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug, globals: !{!3})
!1 = !DIFile(filename: "source.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
!4 = distinct !DIGlobalVariable(name: "tile", scope: !0, file: !1, type: !5, isDefinition: true)
!5 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
"""


def write(functions, has_debug_info):
    text = ""
    for index, (head, lines) in enumerate(functions):
        scope, place = 10 + 2 * index, 11 + 2 * index
        if has_debug_info:
            head, lines = f"{head} !dbg !{scope}", [f"{it}, !dbg !{place}" for it in lines]
            name = re.search(r"@(\w+)", head)[1]
            text += f"""
!{scope} = distinct !DISubprogram(name: "{name}", file: !1, type: !DISubroutineType(types: !{{}}), \
spFlags: DISPFlagDefinition, unit: !0)
!{place} = !DILocation(line: {index + 1}, scope: !{scope})"""
        text += f"\n{head} {{\n  " + "\n  ".join(lines) + "\n}\n"
    return text + DEBUG_INFO * has_debug_info


def random_module(random):
    """The last kernel shares nothing, so every module can be divided."""
    flags, has_debug_info = random.choice(["", "contract"]), random.random() < 0.4
    tables, helpers = ["first", "second"], ["one", "other"]
    count = random.randint(3, 5)
    functions = [helper(random, name, flags, tables) for name in helpers]
    for number in range(count):
        functions.append(kernel(random, number, flags, tables, helpers * (number + 1 < count)))
    lines = [f"; LAUNCH: kernel_{it}(out, f32:3) items=4" for it in range(count)]
    lines += [table(random, name) for name in tables]
    lines.append(f"@counter = {random.choice(['internal', ''])} addrspace(1) global float 2.5")
    lines.append(
        "@tile = internal addrspace(3) global [64 x float] undef" + ", !dbg !3" * has_debug_info
    )
    return "\n".join(lines) + write(functions, has_debug_info)
