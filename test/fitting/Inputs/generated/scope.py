"""Writes the text of a program, and tracks the values that each block can use."""

import copy
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from values import Value, common_type, wrapped

INTEGER_TYPES = ["i8", "i16", "i32", "i64", "index"]


@dataclass
class Module:
    # The narrowest `index` with which kernels give the same results.
    index_bits: int
    # Each step has a seed of its own, so that the others survive its omission.
    omitted_steps: frozenset[int]
    steps: list[int] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    numbers: Iterator[int] = field(default_factory=itertools.count)

    def symbol(self, stem: str) -> str:
        return f"@{stem}_{next(self.numbers)}"

    def bits(self, type_: str) -> int:
        return self.index_bits if type_ == "index" else int(type_[1:])


@dataclass
class Scope:
    """A block of a function or a kernel."""

    module: Module
    random: Random
    # How often the block runs, or would if every branch were taken.
    run_count: int = 1
    depth: int = 0
    lines: list[str] = field(default_factory=list)
    indent: int = 1
    buffers: list[Value] = field(default_factory=list)
    scalars: list[Value] = field(default_factory=list)
    # What frees each allocation that this block must free, by its number.
    releases: dict[int, Callable[[], None]] = field(default_factory=dict)
    # If there is one, GPU operations are asynchronous, and follow this token.
    token: str | None = None
    # Whether the program itself has left asynchronous work running.
    is_device_busy: bool = False
    # A `gpu.launch` region sees the host's constants even without fitting.
    is_launch_region: bool = False

    def emit(self, text: str) -> None:
        self.lines.append("  " * self.indent + text)

    def name(self) -> str:
        return f"%v{next(self.module.numbers)}"

    def op(self, text: str) -> str:
        name = self.name()
        self.emit(f"{name} = {text}")
        return name

    @contextmanager
    def region(self, head: str, tail: str = "}") -> Iterator[None]:
        self.emit(head + " {")
        self.indent += 1
        yield
        self.indent -= 1
        if tail:
            self.emit(tail)

    @contextmanager
    def loop(self, end: object, start: object = None, step: object = None) -> Iterator[str]:
        index, start, step = self.name(), start or self.constant(0), step or self.constant(1)
        with self.region(f"scf.for {index} = {start} to {end} step {step}"):
            yield index

    def inner(self, trips: int = 1) -> "Scope":
        """A block inside this one, which runs `trips` times for each run of this one."""
        inner = copy.copy(self)
        inner.run_count, inner.depth, inner.releases = self.run_count * trips, self.depth + 1, {}
        inner.buffers = [value.repeated(trips) for value in self.buffers]
        inner.scalars = [value.repeated(trips) for value in self.scalars]
        return inner

    def callee(self, calls: list[list[Value]]) -> tuple["Scope", list[Value]]:
        """The body and the parameters of a function or a kernel that gets these arguments."""
        parameters = []
        for arguments in zip(*calls, strict=True):
            types = [argument.type for argument in arguments]
            type_ = common_type(types) if arguments[0].is_memref else types[0]
            runs = tuple(run for argument in arguments for run in argument.runs)
            parameters.append(Value(self.name(), type_, runs))
        body = Scope(self.module, self.random, self.run_count * len(calls), self.depth + 1)
        body.is_device_busy = self.is_device_busy
        body.buffers = [value for value in parameters if value.is_memref]
        body.scalars = [value for value in parameters if not value.is_memref]
        return body, parameters

    def as_definition(self, head: str) -> str:
        return "\n".join([head + " {", *self.lines, "}"])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def constant(self, number: int, type_: str = "index") -> str:
        return self.op(f"arith.constant {number} : {type_}")

    def arith(self, name: str, left: object, right: object, type_: str = "index") -> str:
        return self.op(f"arith.{name} {left}, {right} : {type_}")

    def compare(self, predicate: str, left: object, right: object, type_: str = "index") -> str:
        return self.op(f"arith.cmpi {predicate}, {left}, {right} : {type_}")

    def convert(self, value: object, source: str, target: str) -> str:
        """Truncates, or extends the sign."""
        if source == target:
            return str(value)
        if "index" in (source, target):
            name = "index_cast"
        else:
            name = "extsi" if int(source[1:]) < int(target[1:]) else "trunci"
        return self.op(f"arith.{name} {value} : {source} to {target}")

    def mix(self, state: str, value: object, type_: str = "i32") -> str:
        """Adds every bit of a value to a 32-bit hash."""
        if type_ in ("i64", "index"):
            whole = self.convert(value, type_, "i64")
            high = self.arith("shrui", whole, self.constant(32, "i64"), "i64")
            state = self.mix(state, self.convert(high, "i64", "i32"))
        scaled = self.arith("muli", state, self.constant(1000003, "i32"), "i32")
        return self.arith("addi", scaled, self.convert(value, type_, "i32"), "i32")

    def number(self, number: int, type_: str = "index", hidden: float = 0.4) -> Value:
        """In host code, a constant, or by the chance `hidden` a value known only at run time."""
        name = self.constant(number, type_)
        if self.chance(hidden):
            name = self.arith("addi", name, self.convert("%zero", "i64", type_), type_)
        return Value(name, type_, (number,) * self.run_count)

    def edge_number(self, type_: str, hidden: float = 0.4) -> Value:
        bits = self.module.bits(type_)
        power, half = 1 << self.random.randrange(1, bits), 1 << bits - 1
        edges = [0, 1, -1, 2, 3, 7, -7, 10, 641, power, -power, power - 1, power + 1]
        edges += [half - 1, half, half + 1, 2**31, 2**32 - 1, 2**32 + 1]
        edges += [self.random.getrandbits(bits), *self.random.sample(range(1, 40), 3)]
        return self.number(wrapped(self.random.choice(edges), bits), type_, hidden)

    def cast(self, value: Value, type_: object) -> Value:
        if value.type == type_:
            return value
        return Value(self.op(f"memref.cast {value.typed} to {type_}"), type_, value.runs)

    def dimensions(self, buffer: Value) -> list[str]:
        axes = map(self.constant, range(buffer.type.rank))
        return [self.op(f"memref.dim {buffer}, {axis} : {buffer.type}") for axis in axes]

    def count(self, buffer: Value) -> Value:
        sizes = self.dimensions(buffer)
        name = sizes[0] if len(sizes) == 1 else self.arith("muli", *sizes)
        return Value(name, "index", tuple(view.count for view in buffer.runs))

    def dead_divisor(self, name: object, is_static: bool = False) -> str:
        """A size that may be 0, but only where no work-item runs.

        The compiler refuses a kernel that always divides by 0. Fitting must not make one.
        """
        if is_static or self.is_launch_region:
            return self.arith("maxui", name, self.constant(1))
        return str(name)

    def element(self, buffer: Value, position: str) -> str:
        """The subscripted memref and its type, as a load or a store spells them."""
        indices = [position]
        if buffer.type.rank == 2:
            columns = self.dimensions(buffer)[1]
            if any(view.sizes[1] == 0 for view in buffer.runs):
                columns = self.dead_divisor(columns, is_static=buffer.type.sizes[1] == 0)
            indices = [self.arith(name, position, columns) for name in ["divui", "remui"]]
        return f"{buffer}[{', '.join(indices)}] : {buffer.type}"

    def load(self, buffer: Value, position: str) -> str:
        return self.op(f"memref.load {self.element(buffer, position)}")

    def store(self, value: str, buffer: Value, position: str) -> None:
        self.emit(f"memref.store {value}, {self.element(buffer, position)}")

    def gpu_head(self, operation: str) -> str:
        """The start of a GPU operation that has no result but perhaps a token."""
        if not self.token:
            return f"gpu.{operation}"
        previous, self.token = self.token, self.name()
        return f"{self.token} = gpu.{operation} async [{previous}]"

    def start_host_function(self) -> None:
        """Defines `%zero`, which the compiler cannot know, and the checksum `%sum`."""
        variable = self.op("memref.get_global @zero : memref<i64>")
        self.emit(f"%zero = memref.load {variable}[] : memref<i64>")
        self.emit("%sum = memref.alloca() : memref<i32>")
        self.emit(f"memref.store {self.constant(1, 'i32')}, %sum[] : memref<i32>")

    def checksum(self) -> str:
        return self.op("memref.load %sum[] : memref<i32>")

    def add_to_checksum(self, value: str) -> None:
        """Printing at once would make the host wait, whatever it had read."""
        self.emit(f"memref.store {self.mix(self.checksum(), value)}, %sum[] : memref<i32>")


def signature(parameters: list[Value]) -> str:
    return ", ".join(f"{value}: {value.type}" for value in parameters)


def call(callee: str, arguments: list[Value], result: object = "()") -> str:
    types = ", ".join(str(argument.type) for argument in arguments)
    return f"func.call {callee}({', '.join(map(str, arguments))}) : ({types}) -> {result}"
