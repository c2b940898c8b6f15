"""A kernel that maps each work-item's inputs to its results, and the right results."""

import math
from dataclasses import dataclass

from number_types import Type

I1, I32 = Type("i1"), Type("i32")
# What a result holds until the kernel writes it.
UNWRITTEN = 0x5A


@dataclass
class Column:
    """One value for each work-item. A result of None may be anything."""

    type: Type
    codes: list[int | None]


@dataclass
class Case:
    label: str
    block: tuple[int, int, int]
    # Defines the results' names from the inputs' names.
    code: str
    inputs: dict[str, Column]
    results: dict[str, Column]
    states_block: bool = False

    def kernel(self, name: str) -> str:
        """It takes a pointer to each input and each result, with `bare-pointers`."""
        count, (width, height, _) = math.prod(self.block), self.block
        memrefs = {it: f"memref<{count}x{column.type}>" for it, column in self.columns().items()}
        parameters = ", ".join(f"%all_{it}: {memref}" for it, memref in memrefs.items())
        sizes = ", ".join(map(str, self.block))
        known = f"attributes {{known_block_size = array<i32: {sizes}>}}" * self.states_block
        position = f"affine_map<(x, y, z) -> (x + {width} * (y + {height} * z))>"
        lines = [
            f"gpu.func @{name}({parameters}) kernel {known} {{",
            *(f"%id_{axis} = gpu.thread_id {axis}" for axis in "xyz"),
            f"%me = affine.apply {position}(%id_x, %id_y, %id_z)",
            *(f"%{it} = memref.load %all_{it}[%me] : {memrefs[it]}" for it in self.inputs),
            self.code,
            *(f"memref.store %{it}, %all_{it}[%me] : {memrefs[it]}" for it in self.results),
            "gpu.return\n}\n",
        ]
        return "\n".join(lines)

    def columns(self) -> dict[str, Column]:
        return self.inputs | self.results

    def buffers(self) -> list[bytes]:
        count = math.prod(self.block)
        given = [column.type.pack(column.codes) for column in self.inputs.values()]
        return given + [bytes([UNWRITTEN]) * it.type.size * count for it in self.results.values()]

    def first_fault(self, buffers: list[bytes]) -> str | None:
        written = buffers[len(self.inputs) :]
        for (name, column), data in zip(self.results.items(), written, strict=True):
            pairs = zip(column.type.unpack(data), column.codes, strict=True)
            for item, (seen, right) in enumerate(pairs):
                if right is not None and not column.type.same(seen, right):
                    given = " ".join(f"{it.codes[item]:#x}" for it in self.inputs.values())
                    return f"%{name} of item {item} ({given}) is {seen:#x}, not {right:#x}"
        return None
