"""SSA values, with what the generator knows that they hold."""

import math
from dataclasses import dataclass, replace
from typing import Any

# A size, stride or offset in a type. None is `?`.
Extent = int | None


def times(left: Extent, right: Extent) -> Extent:
    return None if left is None or right is None else left * right


def plus(left: Extent, right: Extent) -> Extent:
    return None if left is None or right is None else left + right


def agreed(extents: list[Extent]) -> Extent:
    return extents[0] if len(set(extents)) == 1 else None


def row_major(sizes: tuple[Extent, ...]) -> tuple[Extent, ...]:
    return (1,) if len(sizes) == 1 else (sizes[1], 1)


def spelled(extent: Extent) -> str:
    return "?" if extent is None else str(extent)


@dataclass(frozen=True)
class MemRefType:
    """Of i32, and of rank 1 or 2. Without strides, it has the identity layout."""

    sizes: tuple[Extent, ...]
    strides: tuple[Extent, ...] | None = None
    offset: Extent = 0

    @property
    def rank(self) -> int:
        return len(self.sizes)

    @property
    def explicit_strides(self) -> tuple[Extent, ...]:
        return self.strides or row_major(self.sizes)

    def __str__(self) -> str:
        shape = "x".join(map(spelled, self.sizes))
        if not self.strides:
            return f"memref<{shape}xi32>"
        strides = ", ".join(map(spelled, self.strides))
        return f"memref<{shape}xi32, strided<[{strides}], offset: {spelled(self.offset)}>>"


def common_type(types: list[MemRefType]) -> MemRefType:
    sizes = tuple(map(agreed, zip(*(it.sizes for it in types), strict=True)))
    if not any(it.strides for it in types):
        return MemRefType(sizes)
    strides = tuple(map(agreed, zip(*(it.explicit_strides for it in types), strict=True)))
    return MemRefType(sizes, strides, agreed([it.offset for it in types]))


@dataclass(frozen=True)
class View:
    """The elements that a memref stands for. No two of them have one address."""

    allocation: int
    is_on_host: bool
    # How many elements from the base pointer on are initialised.
    capacity: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int = 0
    # Where the base pointer is in the allocation. Only `memref.view` moves it.
    base: int = 0

    @property
    def count(self) -> int:
        return math.prod(self.sizes)

    def address(self, position: int) -> tuple[int, int]:
        """Positions count the elements in row-major order."""
        indices = (position,) if len(self.sizes) == 1 else divmod(position, self.sizes[1])
        steps = (index * stride for index, stride in zip(indices, self.strides, strict=True))
        return self.allocation, self.base + self.offset + sum(steps)

    def addresses(self) -> set[tuple[int, int]]:
        return {self.address(position) for position in range(self.count)}


@dataclass(frozen=True)
class Value:
    name: str
    type: Any
    # An integer or a View for each time that the current block runs.
    runs: tuple[Any, ...]

    def __str__(self) -> str:
        return self.name

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.type}"

    @property
    def is_memref(self) -> bool:
        return isinstance(self.type, MemRefType)

    @property
    def allocations(self) -> set[int]:
        return {view.allocation for view in self.runs}

    @property
    def is_on_host(self) -> bool:
        return all(view.is_on_host for view in self.runs)

    def repeated(self, trips: int) -> "Value":
        """The same value, as the body of a loop sees it."""
        return replace(self, runs=tuple(run for run in self.runs for _ in range(trips)))


def are_disjoint(one: Value, other: Value) -> bool:
    pairs = zip(one.runs, other.runs, strict=True)
    return not any(left.addresses() & right.addresses() for left, right in pairs)


def wrapped(number: int, bits: int) -> int:
    """The signed integer that has the same low bits."""
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half
