"""A kernel that is being written, and the ways to spread its elements over work-items."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from scope import Scope, call, signature
from values import Value

AXES = "xyz"
# Writes the host code for a launch over some elements, and returns its grid and block sizes.
Geometry = Callable[[Scope, Value], tuple[list[object], list[object]]]


@dataclass
class Kernel:
    body: Scope
    # How many elements to work on. Each buffer has at least as many.
    count: Value
    scalars: list[Value]
    buffers: list[Value]
    helpers: list[str] = field(default_factory=list)
    geometry: Geometry | None = None

    def first_state(self) -> str:
        """A hash of the scalars and of some launch sizes, to show a wrong constant."""
        body = self.body
        state = body.constant(body.random.getrandbits(31), "i32")
        for scalar in self.scalars:
            state = body.mix(state, scalar, scalar.type)
        for name in body.random.sample(["block_dim", "grid_dim", "thread_id", "block_id"], 2):
            state = body.mix(state, body.op(f"gpu.{name} {body.random.choice(AXES)}"), "index")
        return state

    def modulo_count(self, value: str) -> str:
        count = self.body.dead_divisor(self.count) if 0 in self.count.runs else self.count
        return self.body.arith("remui", value, count)

    def call_helper(self, arguments: list[Value], write: Callable[..., str | None]) -> str | None:
        """`write` gets the helper's body and parameters, and may return an i32."""
        body, parameters = self.body.callee([arguments])
        result, symbol = write(body, *parameters), body.module.symbol("helper")
        body.emit(f"return {result} : i32" if result else "return")
        type_ = "i32" if result else "()"
        attributes = " attributes {no_inline}" if body.chance(0.5) else ""
        head = f"func.func private {symbol}({signature(parameters)}) -> {type_}{attributes}"
        self.helpers.append(body.as_definition(head))
        if result:
            return self.body.op(call(symbol, arguments, type_))
        self.body.emit(call(symbol, arguments))
        return None

    def linear(self, position: str, size: str) -> tuple[str, str]:
        """A position in three axes as one number, and how many positions there are."""
        body = self.body
        index, total = body.op(f"gpu.{position} x"), body.op(f"gpu.{size} x")
        for axis in "yz":
            scaled = body.arith("muli", body.op(f"gpu.{position} {axis}"), total)
            index = body.arith("addi", index, scaled)
            total = body.arith("muli", total, body.op(f"gpu.{size} {axis}"))
        return index, total

    def global_id(self) -> tuple[str, str]:
        item, items = self.linear("thread_id", "block_dim")
        group, groups = self.linear("block_id", "grid_dim")
        first = self.body.arith("muli", group, items)
        return self.body.arith("addi", first, item), self.body.arith("muli", groups, items)

    def in_parallel(self):
        """Each element on some work-item, in any order."""
        ways = [self.guarded, self.guarded, self.grid_stride, self.group_each, self.in_one_group]
        return self.body.random.choice(ways)()

    @contextmanager
    def guarded(self) -> Iterator[str]:
        axis = self.body.random.choice([0, 0, 0, 1, 2])

        def geometry(host: Scope, count: Value):
            items = host.number(host.random.choice([1, 4, 7, 16, 64, 96]), hidden=0.2)
            return along(host, axis, host.arith("ceildivui", count, items)), along(
                host, axis, items
            )

        self.geometry = geometry
        position = self.body.op(f"gpu.global_id {AXES[axis]}")
        with self.body.region(f"scf.if {self.body.compare('ult', position, self.count)}"):
            yield position

    @contextmanager
    def grid_stride(self) -> Iterator[str]:
        def geometry(host: Scope, _count: Value):
            sizes = [host.number(host.random.choice([1, 1, 2, 3]), hidden=0.2) for _ in range(6)]
            return sizes[:3], sizes[3:]

        self.geometry = geometry
        with self.body.loop(self.count, *self.global_id()) as position:
            yield position

    @contextmanager
    def group_each(self) -> Iterator[str]:
        """Only the grid's size keeps the accesses in bounds."""
        axis = self.body.random.randrange(3)
        self.geometry = lambda host, count: (along(host, axis, count), [host.constant(1)] * 3)
        yield self.body.op(f"gpu.block_id {AXES[axis]}")

    @contextmanager
    def in_one_group(self) -> Iterator[str]:
        """A work-item for each element and no branch, so the body may hold barriers."""
        axis = self.body.random.choice([0, 0, 1, 2])

        def geometry(host: Scope, count: Value):
            one = host.constant(1)
            if 0 not in count.runs:
                return [one] * 3, along(host, axis, count)
            groups, items = host.arith("minui", count, one), host.arith("maxui", count, one)
            return [groups, one, one], along(host, axis, items)

        self.geometry = geometry
        yield self.body.op(f"gpu.thread_id {AXES[axis]}")

    @contextmanager
    def in_sequence(self) -> Iterator[str]:
        """One work-item, which cannot race however its buffers overlap."""
        self.geometry = lambda host, _count: ([host.constant(1)] * 3,) * 2
        with self.body.loop(self.count) as position:
            yield position


def along(host: Scope, axis: int, size: object) -> list[object]:
    one = host.constant(1)
    return [size if index == axis else one for index in range(3)]
