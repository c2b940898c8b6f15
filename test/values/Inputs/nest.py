"""A random nest of loops that keeps its accumulators in memory, as LLVM IR and as addresses."""

import itertools
import random
from dataclasses import dataclass

SIZES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "float": 4, "double": 8}
# A number of the IR: a constant, or the name of an argument or of an outer loop's index.
Term = int | str


@dataclass
class Loop:
    index: str
    bound: Term
    step: Term
    # An argument. If there is one, the loop tests at its bottom, and goes on until its count is
    # the bound or its index's square is this. So a bound of 0 or less is no limit.
    stop: str | None = None

    def indices(self, values: dict[str, int]) -> range:
        bound = value_of(self.bound, values)
        if self.stop is None:
            return range(0, bound, value_of(self.step, values))
        ends = (
            it + 1 for it in itertools.count() if it + 1 == bound or it * it == values[self.stop]
        )
        return range(next(ends))


@dataclass
class Buffer:
    name: str
    type: str
    # In elements, for the outermost so many loops. An accumulator has fewer than there are loops.
    strides: list[Term]


def text_of(term: Term) -> str:
    return f"%{term}" if isinstance(term, str) else str(term)


def value_of(term: Term, values: dict[str, int]) -> int:
    return values[term] if isinstance(term, str) else term


class Nest:
    def __init__(self, name: str, chance: random.Random, exits_early: bool) -> None:
        self.name, self.chance = name, chance
        self.index_type = chance.choice(["i64", "i64", "i32"])
        self.pointer = chance.choice(["ptr", "ptr", "ptr addrspace(1)"])
        self.arguments: list[str] = []
        self.loops: list[Loop] = []
        depth = chance.choice([1, 1, 2, 2, 3])
        for level in range(depth):
            bound = self.term("count", [9, 12, 40] if depth == 1 else [3, 4, 9])
            if level and chance.random() < 0.15:
                bound = self.loops[-1].index
            step = self.term("step", [2]) if chance.random() < 0.2 else 1
            self.loops.append(Loop(f"i{level}", bound, step))
        if exits_early:
            self.arguments.append(f"square{len(self.arguments)}")
            inner = self.loops[-1]
            inner.step, inner.stop = 1, self.arguments[-1]
            if depth > 1 and chance.random() < 0.7:
                inner.bound = self.loops[-2].index

        # Integers of different sizes may overlap. Floats would then give NaNs of any payload.
        types = chance.choice([["float"], ["double"], ["i8"], ["i8", "i16", "i32", "i64"]])
        self.is_float = not types[0].startswith("i")
        counts = [chance.choice(it) for it in ([1, 1, 2, 3], [1, 2], [0, 0, 0, 1])]
        self.accumulators, self.inputs, self.outputs = (
            [
                Buffer(f"{kind}{number}", chance.choice(types), self.strides(kind == "sum"))
                for number in range(count)
            ]
            for kind, count in zip(["sum", "in", "out"], counts, strict=True)
        )
        self.buffers = self.accumulators + self.inputs + self.outputs
        self.lines: list[str] = []

    def term(self, kind: str, constants: list[int]) -> Term:
        if self.chance.random() < 0.4:
            return self.chance.choice(constants)
        self.arguments.append(f"{kind}{len(self.arguments)}")
        return self.arguments[-1]

    def strides(self, is_accumulator: bool) -> list[Term]:
        count = len(self.loops)
        if is_accumulator:
            count = self.chance.choice([0, self.chance.randrange(count)])
        return [self.term("stride", [1, 1, -1, 3, -5, 16]) for _ in range(count)]

    def iterations(self, values: dict[str, int]) -> list[list[int]]:
        """The indices of each run of the innermost body."""
        found: list[list[int]] = [[]]
        for loop in self.loops:
            inner = []
            for outer in found:
                known = values | {f"i{level}": index for level, index in enumerate(outer)}
                inner += [[*outer, index] for index in loop.indices(known)]
            found = inner
        return found

    def extents(self, values: dict[str, int]) -> dict[str, range]:
        """The bytes that each buffer's accesses lie in, from its pointer. Empty if none runs."""
        iterations, extents = self.iterations(values), {}
        for buffer in self.buffers:
            size = SIZES[buffer.type]
            strides = [value_of(it, values) * size for it in buffer.strides]
            offsets = [sum(map(int.__mul__, strides, indices)) for indices in iterations]
            extents[buffer.name] = range(min(offsets), max(offsets) + size) if offsets else range(0)
        return extents

    def emit(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {instruction}")
        return name

    def address(self, buffer: Buffer) -> str:
        offset, flags = "%id", self.chance.choice(["", "nsw"])
        for loop, stride in zip(self.loops, buffer.strides, strict=False):
            product = self.emit(f"mul {flags} {self.index_type} %{loop.index}, {text_of(stride)}")
            offset = self.emit(f"add {flags} {self.index_type} {offset}, {product}")
        operands = f"{self.pointer} %{buffer.name}, {self.index_type} {offset}"
        return f"{self.pointer} " + self.emit(f"getelementptr {buffer.type}, {operands}")

    def convert(self, value: str, source: str, target: str) -> str:
        if source == target:
            return value
        opcode = "trunc" if SIZES[source] > SIZES[target] else "sext"
        return self.emit(f"{opcode} {source} {value} to {target}")

    def accumulate(self, buffer: Buffer) -> None:
        type_, prefix = buffer.type, "f" if self.is_float else ""
        factors = [
            self.convert(self.emit(f"load {it.type}, {self.address(it)}"), it.type, type_)
            for it in self.inputs
        ]
        term = factors[0]
        for factor in factors[1:]:
            term = self.emit(f"{prefix}mul {type_} {term}, {factor}")
        address = self.address(buffer)
        kind = self.chance.choice(["add", "add", "sub", "maximum", "search", "last"])
        new = term
        if kind != "last":
            old = self.emit(f"load {type_}, {address}")
            comparison = "fcmp ogt" if self.is_float else "icmp sgt"
            is_greater = self.emit(f"{comparison} {type_} {term}, {old}")
        if kind in ("add", "sub"):
            new = self.emit(f"{prefix}{kind} {type_} {old}, {term}")
        elif kind == "maximum":
            new = self.emit(f"select i1 {is_greater}, {type_} {term}, {type_} {old}")
        store, name = f"  store {type_} {new}, {address}", buffer.name
        if kind == "search":
            branch = f"  br i1 {is_greater}, label %{name}.set, label %{name}.end"
            self.lines += [branch, f"{name}.set:", store, f"  br label %{name}.end", f"{name}.end:"]
        else:
            self.lines.append(store)
        if buffer is self.accumulators[-1]:
            for output in self.outputs:
                value = self.convert(new, type_, output.type)
                self.lines.append(f"  store {output.type} {value}, {self.address(output)}")

    def goes_on(self, loop: Loop) -> str:
        """LLVM cannot count the iterations up to the square, and so knows only a maximum."""
        integer, i = self.index_type, loop.index
        square = self.emit(f"mul {integer} %{i}, %{i}")
        is_before_stop = self.emit(f"icmp ne {integer} {square}, %{loop.stop}")
        is_before_bound = self.emit(f"icmp ne {integer} %{i}.next, {text_of(loop.bound)}")
        return self.emit(f"and i1 {is_before_stop}, {is_before_bound}")

    def to_ir(self) -> str:
        """Loops with no early exit test at their tops, as MLIR's do."""
        integer, before = self.index_type, "entry"
        pointers = [f"{self.pointer} %{it.name}" for it in self.buffers]
        parameters = ", ".join(pointers + [f"{integer} %{it}" for it in self.arguments])
        self.lines = [f"define amdgpu_kernel void @{self.name}({parameters}) {{", "entry:"]
        work_item = self.convert(self.emit("call i32 @llvm.amdgcn.workitem.id.x()"), "i32", integer)
        self.lines.append(f"  %id = add {integer} {work_item}, 0")
        for loop in self.loops:
            i = loop.index
            targets = f"label %{i}.body, label %{i}.exit"
            self.lines += [
                f"  br label %{i}.top",
                f"{i}.top:",
                f"  %{i} = phi {integer} [0, %{before}], [%{i}.next, %{i}.latch]",
                f"  %{i}.more = icmp slt {integer} %{i}, {text_of(loop.bound)}",
                f"  br label %{i}.body" if loop.stop else f"  br i1 %{i}.more, {targets}",
                f"{i}.body:",
            ]
            before = f"{i}.body"
        for buffer in self.accumulators:
            self.accumulate(buffer)
        for loop in reversed(self.loops):
            i = loop.index
            self.lines += [
                f"  br label %{i}.latch",
                f"{i}.latch:",
                f"  %{i}.next = add {integer} %{i}, {text_of(loop.step)}",
            ]
            branch = f"label %{i}.top"
            if loop.stop:
                branch = f"i1 {self.goes_on(loop)}, {branch}, label %{i}.exit"
            self.lines += [f"  br {branch}", f"{i}.exit:"]
        return "\n".join([*self.lines, "  ret void", "}", ""])
