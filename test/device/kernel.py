"""A generated kernel's body, as a tree of statements that prints as MLIR."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

GROUPS, GROUP_SIZE = 4, 64
ITEMS = GROUPS * GROUP_SIZE
# Each work-item reads its own row of the input or its group's, and writes its own of the output.
INPUT_ROW_BYTES = 64
SLOTS, SLOT_BYTES = 12, 32
OUTPUT_ROW_BYTES = SLOTS * SLOT_BYTES
INPUT = f"memref<{ITEMS * INPUT_ROW_BYTES}xi8>"
OUTPUT = f"memref<{ITEMS * OUTPUT_ROW_BYTES}xi8>"


@dataclass(frozen=True)
class Type:
    """`kind` is `i`, `f` or `bf`. A scalar has no lanes."""

    kind: str
    bits: int
    lanes: int = 0

    def __str__(self) -> str:
        scalar = f"{self.kind}{self.bits}"
        return f"vector<{self.lanes}x{scalar}>" if self.lanes else scalar

    @property
    def is_float(self) -> bool:
        return self.kind != "i"

    @property
    def scalar(self) -> "Type":
        return replace(self, lanes=0)

    @property
    def total_bits(self) -> int:
        return self.bits * max(self.lanes, 1)

    def integer(self, bits: int | None = None) -> "Type":
        """The integer type with as many lanes."""
        return Type("i", bits or self.bits, self.lanes)

    def constant(self, *lanes: int) -> str:
        """The operation that gives these bits, in each lane or in all."""
        numbers = [hex(it % (1 << self.bits)) for it in lanes]
        if self.bits == 1:
            numbers = [str(it % 2 == 1).lower() for it in lanes]
        if not self.lanes:
            return f"arith.constant {numbers[0]}" + (f" : {self}" if self.bits > 1 else "")
        elements = f"[{', '.join(numbers)}]" if len(lanes) > 1 else numbers[0]
        return f"arith.constant dense<{elements}> : {self}"


BIT, I8, I16, I32, I64, I128 = (Type("i", bits) for bits in [1, 8, 16, 32, 64, 128])
F16, BF16, F32, F64 = Type("f", 16), Type("bf", 16), Type("f", 32), Type("f", 64)


@dataclass(frozen=True)
class Value:
    name: str
    type: Type
    # Whether a whole group is meant to agree on it. This steers the generator, and proves nothing.
    is_uniform: bool


@dataclass(frozen=True)
class Statement:
    """Operations that are defined for all operands, so any value of a type can replace another.

    In `text`, `$r` is the result, `$0` an operand and `#0` a region. `$r_x` is a temporary.
    """

    result: Value
    text: str
    operands: tuple[Value, ...] = ()
    regions: tuple["Region", ...] = ()
    is_store: bool = False

    def __str__(self) -> str:
        text = self.text.replace("$r", self.result.name)
        text = re.sub(r"\$(\d)", lambda it: self.operands[int(it[1])].name, text)
        return re.sub(r"#(\d)", lambda it: indent(str(self.regions[int(it[1])])), text)


@dataclass(frozen=True)
class Region:
    """A kernel is a region without a result."""

    statements: tuple[Statement, ...]
    result: Value | None = None

    def __str__(self) -> str:
        lines = [str(it) for it in self.statements]
        if self.result:
            lines.append(f"scf.yield {self.result.name} : {self.result.type}")
        return "\n".join(lines)

    def walk(self) -> Iterator[Statement]:
        for statement in self.statements:
            yield statement
            for region in statement.regions:
                yield from region.walk()

    def size(self) -> int:
        return str(self).count("\n") + 1


def indent(text: str, columns: int = 2) -> str:
    return "\n".join(" " * columns + line for line in text.splitlines())


def without_dead_code(region: Region, used: set[Value] | None = None) -> Region:
    """`used` gathers the values that are read."""
    used = set() if used is None else used
    if region.result:
        used.add(region.result)
    kept = []
    for statement in reversed(region.statements):
        if statement.result in used or any(it.is_store for it in Region((statement,)).walk()):
            regions = tuple(without_dead_code(it, used) for it in statement.regions)
            used.update(statement.operands)
            kept.append(replace(statement, regions=regions))
    return Region(tuple(reversed(kept)), region.result)
