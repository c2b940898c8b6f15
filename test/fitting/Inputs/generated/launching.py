"""Steps of host code that launch a kernel: as a `gpu.launch` region, or from a `gpu.module`."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import accesses
from aliases import forget_shape, pick_buffers
from buffers import EDGES, memset, new_memref, touch_on_host
from divisions import divisions
from kernel import Kernel
from scope import INTEGER_TYPES, Scope, signature
from values import Value

Writer = Callable[[Kernel], None]


def pick_count(scope: Scope, buffers: list[Value]) -> Value:
    """At most as many elements as each buffer has, and often one fewer."""
    spare = scope.random.randrange(2)
    counts = zip(*([view.count for view in it.runs] for it in buffers), strict=True)
    limits = tuple(max(min(each) - spare, 0) for each in counts)
    fitting = [
        scalar
        for scalar in scope.scalars
        if scalar.type == "index"
        and all(0 <= run <= limit for run, limit in zip(scalar.runs, limits, strict=True))
    ]
    if fitting and scope.chance(0.3):
        return scope.random.choice(fitting)
    if scope.chance(0.3):
        return scope.number(min(limits))
    name = scope.count(buffers[0]).name
    for buffer in buffers[1:]:
        name = scope.arith("minui", name, scope.count(buffer))
    if spare:
        name = scope.arith("maxsi", scope.arith("subi", name, scope.constant(1)), scope.constant(0))
    return Value(name, "index", limits)


def pick_scalar(scope: Scope, type_: str | None = None, hidden: float = 0.4) -> Value:
    known = [scalar for scalar in scope.scalars if type_ in (None, scalar.type)]
    if known and scope.chance(0.6):
        return scope.random.choice(known)
    return scope.edge_number(type_ or scope.random.choice([*INTEGER_TYPES, "index"]), hidden)


def vary(scope: Scope, arguments: list[Value]) -> list[Value]:
    """Arguments for another call: some the same, and some others of the same kind."""
    varied = []
    for argument in arguments:
        if scope.chance(0.5):
            varied.append(argument)
        elif argument.is_memref:
            # The earlier arguments come first, so that one buffer is often passed twice.
            others = [it for it in varied if it.is_memref] if scope.chance(0.4) else scope.buffers
            others = [it for it in others if it.type.rank == argument.type.rank]
            varied.append(scope.random.choice(others or [argument]))
        else:
            varied.append(pick_scalar(scope, argument.type))
    return varied


def kernel_of(body: Scope, arguments: list[Value]) -> Kernel:
    count, *rest = arguments
    scalars, buffers = [it for it in rest if not it.is_memref], [it for it in rest if it.is_memref]
    return Kernel(body, count, scalars, buffers)


def launch_region(scope: Scope, write: Writer, arguments: list[Value]) -> None:
    body = replace(scope, lines=[], indent=scope.indent + 1, is_launch_region=True)
    kernel = kernel_of(body, arguments)
    write(kernel)
    body.emit("gpu.terminator")
    scope.module.definitions += kernel.helpers

    def sizes(values: list[object]) -> str:
        ids = ", ".join(scope.name() for _ in values)
        return f"({ids}) in ({', '.join(f'{scope.name()} = {value}' for value in values)})"

    grid, block = kernel.geometry(scope, kernel.count)
    with scope.region(f"{scope.gpu_head('launch')} blocks{sizes(grid)} threads{sizes(block)}"):
        scope.lines += body.lines


def launch_function(scope: Scope, write: Writer, launches: list[list[Value]]) -> None:
    body, parameters = scope.callee(launches)
    kernel, module = kernel_of(body, parameters), scope.module.symbol("kernels")
    write(kernel)
    body.emit("gpu.return")
    functions = [
        *kernel.helpers,
        body.as_definition(f"gpu.func @run({signature(parameters)}) kernel"),
    ]
    text = textwrap.indent("\n".join(functions), "  ")
    scope.module.definitions.append(f"gpu.module {module} {{\n{text}\n}}")

    for arguments in launches:
        grid, block = (", ".join(map(str, it)) for it in kernel.geometry(scope, arguments[0]))
        pairs = zip(arguments, parameters, strict=True)
        passed = ", ".join(scope.cast(value, parameter.type).typed for value, parameter in pairs)
        shape = f"blocks in ({grid}) threads in ({block})"
        scope.emit(f"{scope.gpu_head('launch_func')} {module}::@run {shape} args({passed})")


def launch(scope: Scope, write: Writer, operands: list[Value]) -> None:
    """Launches a new kernel, and perhaps touches its buffers while it may still run."""

    def with_count(operands: list[Value]) -> list[Value]:
        return [pick_count(scope, [it for it in operands if it.is_memref]), *operands]

    if scope.chance(0.75):
        launch_region(scope, write, with_count(operands))
    else:
        others = [vary(scope, operands) for _ in range(scope.random.randrange(3))]
        launch_function(scope, write, [with_count(it) for it in [operands, *others]])
    if not scope.token and scope.chance(0.35):
        touch_on_host(scope, [it for it in operands if it.is_memref])


def launch_accesses(scope: Scope) -> None:
    writers = [accesses.independent_elements] * 5 + [accesses.exchange] * 3
    write = scope.random.choice([*writers, accesses.accumulation, accesses.histogram])
    buffers = pick_buffers(scope, scope.random.choice([1, 2, 2, 2, 3]))
    scalars = [pick_scalar(scope) for _ in range(scope.random.randrange(3))]
    launch(scope, write, scalars + buffers)


def launch_divisions(scope: Scope) -> None:
    divisors = [pick_scalar(scope, hidden=0.9) for _ in range(2)]
    launch(scope, divisions, divisors + pick_buffers(scope, 1))


def launch_with_counter(scope: Scope) -> None:
    """The counter is allocated just before the launch, and freed just after it."""
    (data,) = pick_buffers(scope, 1)
    counter = new_memref(scope, "gpu.alloc", [scope.number(1)], is_on_host=False)
    memset(scope, counter, 0)
    launch_region(scope, accesses.last_one_sums, [pick_count(scope, [data]), counter, data])
    scope.emit(f"{scope.gpu_head('dealloc')} {counter.typed}")


def launch_on_huge_buffer(scope: Scope) -> None:
    """Touches a few elements, the last among them, of a buffer with about 2^32."""
    if scope.module.index_bits == 32:
        return
    total, choice = scope.random.choice(EDGES), scope.random.choice
    shape = choice([[total + choice([-2, -1, 0, 1, 9])], [total >> 16, 2**16 + choice([-1, 0, 1])]])
    sizes = [scope.number(size, hidden=0.7) for size in shape]
    whole = new_memref(scope, "gpu.alloc host_shared", sizes)
    buffer = forget_shape(scope, whole) if scope.chance(0.5) else whole
    items, step = scope.number(2), scope.number(total // choice([1, 2, 3]) - 5)

    @contextmanager
    def positions(block: Scope, item: str) -> Iterator[str]:
        count = block.count(buffer)
        last = block.arith("subi", count, block.arith("addi", item, block.constant(1)))
        with block.loop(count, block.arith("remui", last, step), step) as position:
            yield position

    def write(kernel: Kernel) -> None:
        body = kernel.body
        with kernel.in_parallel() as item, positions(body, item) as position:
            body.store(body.mix(body.load(buffer, position), position, "index"), buffer, position)

    with scope.loop(items) as item, positions(scope, item) as position:
        scope.store(scope.checksum(), buffer, position)
    launch_region(scope, write, [items, buffer])
    with scope.loop(items) as item, positions(scope, item) as position:
        scope.add_to_checksum(scope.load(buffer, position))
    scope.emit(f"gpu.dealloc {whole.typed}")
