"""Kernels whose results change if the optimiser wrongly takes their buffers to be distinct."""

from dataclasses import dataclass, replace

from kernel import Kernel
from scope import Scope
from values import Value, are_disjoint

# The position that each pattern gives to element `own` of `count`.
PATTERNS = {
    "own": lambda own, count: own,
    "next": lambda own, count: own + 1,
    "rotated": lambda own, count: (own + 1) % count,
    "reversed": lambda own, count: count - 1 - own,
    "first": lambda own, count: 0,
}
LDS_TYPE = "memref<64xi32, #gpu.address_space<workgroup>>"


@dataclass(frozen=True)
class Access:
    buffer: Value
    pattern: str
    is_write: bool = False

    def addresses(self, kernel: Kernel) -> list[tuple[int, tuple[int, int]]]:
        """For each element of each run, that run and the address."""
        runs = enumerate(zip(self.buffer.runs, kernel.count.runs, strict=True))
        return [
            (run, view.address(PATTERNS[self.pattern](own, count)))
            for run, (view, count) in runs
            for own in range(count)
        ]


def would_race(kernel: Kernel, accesses: list[Access]) -> bool:
    """Whether the work on one element writes what the work on another uses."""
    users, written = {}, set()
    for access in accesses:
        for element, address in enumerate(access.addresses(kernel)):
            users.setdefault(address, set()).add(element)
            if access.is_write:
                written.add(address)
    return any(len(users[address]) > 1 for address in written)


def possible_accesses(kernel: Kernel, buffer: Value) -> list[Access]:
    pairs = zip(buffer.runs, kernel.count.runs, strict=True)
    has_spare = all(count == 0 or count < view.count for view, count in pairs)
    patterns = ["own", "own", "rotated", "reversed", "first"] + ["next"] * 2 * has_spare
    return [Access(buffer, pattern) for pattern in patterns]


def sandwich(kernel: Kernel, outer_buffer: Value, inner_buffer: Value) -> list[Access]:
    """Two accesses that the optimiser merges, unless the one between them may alias."""
    random = kernel.body.random
    outer = random.choice(possible_accesses(kernel, outer_buffer))
    choices = possible_accesses(kernel, inner_buffer)
    if outer_buffer is inner_buffer:
        # Only another work-item can then reach the address, which the optimiser does not see.
        choices = [it for it in choices if it.pattern != outer.pattern]
    addresses = outer.addresses(kernel)
    clashing = [it for it in choices if any(map(tuple.__eq__, it.addresses(kernel), addresses))]
    inner = random.choice(clashing if clashing and outer_buffer is not inner_buffer else choices)
    writes = random.choice([(False, True, False), (True, True, False), (True, False, True)])
    triple = zip([outer, inner, outer], writes, strict=True)
    return [replace(access, is_write=is_write) for access, is_write in triple]


def draw_accesses(kernel: Kernel) -> list[Access]:
    buffers = kernel.body.random.sample(kernel.buffers, len(kernel.buffers))
    accesses = []
    for outer, inner in zip(buffers, buffers[1:] or buffers, strict=False):
        accesses += sandwich(kernel, outer, inner)
    return [*accesses, Access(buffers[-1], "own", is_write=True)]


def position_of(kernel: Kernel, pattern: str, own: str) -> str:
    body = kernel.body
    if pattern == "own":
        return own
    if pattern == "first":
        return body.constant(0)
    following = body.arith("addi", own, body.constant(1))
    if pattern == "next":
        return following
    if pattern == "rotated":
        return kernel.modulo_count(following)
    return body.arith("subi", kernel.count, following)


def perform(kernel: Kernel, access: Access, own: str, state: str) -> str:
    """Returns the next state."""

    def write(body: Scope, buffer: Value, position: object, state: object) -> str:
        if not access.is_write:
            return body.mix(str(state), body.load(buffer, str(position)))
        changed = body.mix(str(state), body.convert(position, "index", "i32"))
        body.store(changed, buffer, str(position))
        return changed

    position = position_of(kernel, access.pattern, own)
    if kernel.body.chance(0.9):
        return write(kernel.body, access.buffer, position, state)
    arguments = [access.buffer, Value(position, "index", ()), Value(state, "i32", ())]
    return kernel.call_helper(arguments, write)


def independent_elements(kernel: Kernel) -> None:
    """Runs in parallel if some draw of accesses has no race, and else on one work-item."""
    for _ in range(12 if kernel.body.chance(0.7) else 1):
        accesses = draw_accesses(kernel)
        if not (has_race := would_race(kernel, accesses)):
            break
    state = kernel.first_state()
    with kernel.in_sequence() if has_race else kernel.in_parallel() as own:
        for access in accesses:
            state = perform(kernel, access, own, state)


def accumulation(kernel: Kernel) -> None:
    """A sum in memory, which may stay in a register only if the loop does not read it."""
    total, *terms = kernel.buffers
    body, start = kernel.body, kernel.first_state()
    with kernel.in_sequence() as own:
        state = body.mix(start, body.load(total, body.constant(0)))
        for buffer in terms:
            state = body.mix(state, body.load(buffer, own))
        body.store(state, total, body.constant(0))


def exchange(kernel: Kernel) -> None:
    """Work-items pass values through memory, with a barrier wherever they would race."""
    body, in_helper = kernel.body, kernel.body.chance(0.6)

    def barrier() -> None:
        if in_helper:
            kernel.call_helper([], lambda helper: helper.emit("gpu.barrier"))
        else:
            body.emit("gpu.barrier")

    accesses = draw_accesses(kernel)
    for buffer in kernel.buffers:
        # A neighbour's element is read, changed by that neighbour, and read again.
        neighbours = Access(buffer, "next")
        if neighbours in possible_accesses(kernel, buffer):
            accesses += [neighbours, Access(buffer, "own", True), neighbours]
    accesses.append(Access(kernel.buffers[0], "own", True))

    state, since_barrier = kernel.first_state(), []
    with kernel.in_one_group() as own:
        if body.chance(0.2):
            lds = body.op(f"memref.alloc() : {LDS_TYPE}")
            body.emit(f"memref.store {state}, {lds}[{own}] : {LDS_TYPE}")
            barrier()
            state = body.op(
                f"memref.load {lds}[{position_of(kernel, 'reversed', own)}] : {LDS_TYPE}"
            )
        for access in accesses:
            if would_race(kernel, [access]):
                continue
            if would_race(kernel, [*since_barrier, access]):
                barrier()
                since_barrier.clear()
            since_barrier.append(access)
            state = perform(kernel, access, own, state)


def atomic(body: Scope, kind: str, value: object, buffer: Value, position: str) -> str:
    subscript, type_ = body.element(buffer, position).split(" : ")
    return body.op(f"memref.atomic_rmw {kind} {value}, {subscript} : (i32, {type_}) -> i32")


def histogram(kernel: Kernel) -> None:
    """The updates commute, so their order does not show."""
    body, (bins, *others) = kernel.body, kernel.buffers
    state = kernel.first_state()
    with kernel.in_parallel() as own:
        for buffer in others:
            if are_disjoint(buffer, bins):
                state = body.mix(state, body.load(buffer, own))
        low_bits = body.arith("andi", state, body.constant(0xFFFF, "i32"), "i32")
        position = kernel.modulo_count(body.convert(low_bits, "i32", "index"))
        atomic(body, body.random.choice(["addi", "addi", "maxs", "minu"]), state, bins, position)


def last_one_sums(kernel: Kernel) -> None:
    """Each work-item writes and then takes a ticket. The last reads what the others wrote.

    The first buffer is the counter, which is zero, and apart from the second.
    """
    body, (counter, data) = kernel.body, kernel.buffers

    def take_ticket(scope: Scope, counter: Value) -> str:
        return atomic(scope, "addi", scope.constant(1, "i32"), counter, scope.constant(0))

    state = kernel.first_state()
    with kernel.in_parallel() as own:
        body.store(body.mix(state, body.load(data, own)), data, own)
        in_helper = body.chance(0.5)
        ticket = (
            kernel.call_helper([counter], take_ticket) if in_helper else take_ticket(body, counter)
        )
        taken = body.arith("addi", body.convert(ticket, "i32", "index"), body.constant(1))
        with body.region(f"scf.if {body.compare('eq', taken, kernel.count)}"):
            first = body.constant(0)
            with body.loop(kernel.count) as other:
                body.store(body.mix(body.load(data, first), body.load(data, other)), data, first)
