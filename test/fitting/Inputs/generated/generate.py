"""Makes a correct program, free of races, from a seed. It prints checksums of its buffers.

The generator knows each size and each view for every time that a block runs. That is how it keeps
accesses in bounds and finds races. It does not know what the buffers hold.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import aliases
import buffers
import launching
from scope import Module, Scope, call, signature
from values import Value

Step = Callable[[Scope], None]
# run.py turns a call of `@outside.f` into one of `@f`, after the compiler has seen the program.
OUTSIDE = "@outside."
MAX_DEPTH = 2


@dataclass
class Program:
    text: str
    index_bits: int
    steps: list[int]


def take_steps(scope: Scope, steps: list[Step]) -> None:
    random = scope.random
    for step, seed in [(step, random.getrandbits(48)) for step in steps]:
        if seed not in scope.module.omitted_steps:
            scope.module.steps.append(seed)
            scope.random = Random(seed)
            step(scope)
    scope.random = random


def write_block(scope: Scope, length: int) -> None:
    """At least one launch, among other steps."""
    weights = {
        launching.launch_accesses: 5,
        launching.launch_divisions: 2,
        launching.launch_with_counter: 0.5,
        launching.launch_on_huge_buffer: 1,
        buffers.allocate: 3,
        buffers.release_one: 1,
        buffers.touch_on_host: 2,
        buffers.transfer: 3,
        aliases.add_alias: 3,
        print_checksum: 0.5,
        call_unknown_code: 0.5,
    }
    if scope.depth < MAX_DEPTH:
        nesting = {call_function: 4, loop: 2, branch: 1, run_asynchronously: 1}
        weights |= {step: weight / (1 + scope.depth) for step, weight in nesting.items()}
    steps = scope.random.choices(list(weights), list(weights.values()), k=length - 1)
    launch = scope.random.choice([launching.launch_accesses] * 3 + [launching.launch_divisions])
    steps.insert(scope.random.randrange(length), launch)
    take_steps(scope, steps)
    buffers.release_all(scope)


def print_checksum(scope: Scope) -> None:
    scope.emit(f"vector.print {scope.checksum()} : i32")


def call_unknown_code(scope: Scope) -> None:
    if not scope.is_device_busy:
        scope.emit(call("@unknown_code", []))


def branch(scope: Scope) -> None:
    with scope.region(f"scf.if {aliases.condition(scope)}", tail=""):
        write_block(scope.inner(), 2)
    with scope.region("} else"):
        take_steps(scope.inner(), [scope.random.choice([buffers.touch_on_host, buffers.transfer])])


def loop(scope: Scope) -> None:
    """Carries two buffers, which swap or come to be the same, and a scalar that changes."""
    trips = scope.random.choice([0, 1, 2, 2, 3, 3, 3])
    end, seen = scope.number(trips), max(trips, 1)
    (first,) = aliases.pick_buffers(scope, 1)
    starts = aliases.with_common_type(scope, [first, aliases.partner(scope, first)])
    sources = scope.random.choice([(1, 0), (1, 0), (1, 1), (0, 1)])
    # Which of the starting buffers each carried value is, before each trip and at the end.
    history = [(0, 1)]
    for _ in range(seen):
        history.append(tuple(history[-1][source] for source in sources))

    def carried(name: str, slot: int, states: list[tuple[int, ...]]) -> Value:
        runs = range(scope.run_count)
        views = tuple(starts[state[slot]].runs[run] for run in runs for state in states)
        return Value(name, starts[0].type, views)

    pair = [carried(scope.name(), slot, history[:seen]) for slot in range(2)]
    index = Value(scope.name(), "index", tuple(range(seen)) * scope.run_count)
    scalar = Value(scope.name(), "index", tuple(3 + trip for trip in index.runs))
    initial = zip([*pair, scalar], [*starts, scope.constant(3)], strict=True)
    bindings = ", ".join(f"{name} = {value}" for name, value in initial)
    results, types = scope.name(), f"{starts[0].type}, {starts[0].type}, index"
    bounds = f"{index} = {scope.constant(0)} to {end} step {scope.constant(1)}"
    with scope.region(f"{results}:3 = scf.for {bounds} iter_args({bindings}) -> ({types})"):
        body = scope.inner(seen)
        body.buffers = pair + body.random.sample(body.buffers, 1)
        body.scalars += [index, scalar]
        write_block(body, body.random.randint(1, 3))
        following = body.arith("addi", scalar, body.constant(1))
        body.emit(f"scf.yield {pair[sources[0]]}, {pair[sources[1]]}, {following} : {types}")
    scope.buffers.append(carried(f"{results}#0", 0, [history[trips]]))


def call_function(scope: Scope) -> None:
    """Calls a new function a few times. The compiler may not see who makes the later calls."""
    scalars = [launching.pick_scalar(scope, hidden=0.2), scope.number(scope.random.randrange(13))]
    first = scalars + aliases.pick_buffers(scope, scope.random.choice([2, 2, 3]))
    calls = [first] + [launching.vary(scope, first) for _ in range(scope.random.randrange(3))]
    body, parameters = scope.callee(calls)
    body.start_host_function()
    write_block(body, scope.random.randint(1, 4))
    body.emit(f"return {body.checksum()} : i32")

    symbol, is_public = scope.module.symbol("function"), scope.chance(0.4)
    outside, types = OUTSIDE + symbol[1:], ", ".join(str(it.type) for it in parameters)
    head = f"func.func {'' if is_public else 'private '}{symbol}({signature(parameters)}) -> i32"
    scope.module.definitions.append(body.as_definition(head))
    if is_public:
        scope.module.definitions.append(f"func.func private {outside}({types}) -> i32")

    for arguments in calls:
        passed = [
            scope.cast(*pair)
            for pair in zip(arguments, (it.type for it in parameters), strict=True)
        ]
        is_disguised = arguments is not first and scope.chance(0.7 if is_public else 0.15)
        if is_disguised and not is_public:
            address = scope.op(f"func.constant {symbol} : ({types}) -> i32")
            text = call(address, passed, "i32").replace("func.call", "func.call_indirect")
        else:
            text = call(outside if is_disguised else symbol, passed, "i32")
        scope.add_to_checksum(scope.op(text))
        if scope.chance(0.3):
            buffers.touch_on_host(scope, [it for it in arguments if it.is_memref])


def run_asynchronously(scope: Scope) -> None:
    """Starts work on some buffers, and goes on with the others before it waits."""
    taken = {it for buffer in aliases.pick_buffers(scope, 2) for it in buffer.allocations}
    stream, meanwhile = scope.inner(), scope.inner()
    stream.buffers = [it for it in scope.buffers if it.allocations <= taken]
    meanwhile.buffers = [it for it in scope.buffers if not it.allocations & taken]
    meanwhile.is_device_busy = True
    # The step before is a launch too, which the new stream must not overtake.
    take_steps(stream, [launching.launch_accesses] if scope.chance(0.6) else [])
    stream.token = scope.op("gpu.wait async")
    take_steps(stream, scope.random.sample([launching.launch_accesses, buffers.transfer], 2))
    if meanwhile.buffers and scope.chance(0.6):
        write_block(meanwhile, 2)
    scope.emit(f"gpu.wait [{stream.token}]")


def generate(seed: int, omitted_steps: frozenset[int] = frozenset()) -> Program:
    random = Random(seed)
    module = Module(random.choice([32, 64]), omitted_steps)
    main = Scope(module, random)
    main.start_host_function()
    buffers.allocate(main)
    take_steps(main, [buffers.allocate] * 2)
    write_block(main, 8)
    print_checksum(main)
    if random.random() < 0.3:
        take_steps(replace(main, buffers=[]), [launch_and_return])
    main.emit("return")
    lines = [
        f"// Seed {seed}. Kernels need indices of {module.index_bits} bits.",
        "module attributes {gpu.container_module} {",
        "memref.global @zero : memref<i64> = dense<0>",
        "func.func private @unknown_code()",
        *module.definitions,
        main.as_definition("func.func @main()"),
        "}\n",
    ]
    return Program("\n".join(lines), module.index_bits, module.steps)


def launch_and_return(scope: Scope) -> None:
    """Leaves a buffer allocated, so that only the end of `main` is a reason to wait."""
    buffers.allocate_shared(scope)
    launching.launch_accesses(scope)
