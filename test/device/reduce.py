"""Makes a failing kernel small. Starting a program is slow, so each one tries many kernels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from builder import load_text
from kernel import Region, Statement, Value, without_dead_code


@dataclass(frozen=True)
class Edit:
    """Puts other statements, and another value, in the place of a statement and its result."""

    target: Value
    statements: tuple[Statement, ...] = ()
    value: Value | None = None


def edits_of(kernel: Region) -> Iterator[Edit]:
    for statement in kernel.walk():
        result = statement.result
        if statement.is_store:
            yield Edit(result)
            continue
        # A loop's body reads the loop's own values, and cannot stand alone.
        is_loop = "$r_i " in statement.text
        for region in () if is_loop else statement.regions:
            yield Edit(result, region.statements, region.result)
        for operand in statement.operands:
            if operand.type == result.type:
                yield Edit(result, (), operand)
        if statement.operands or statement.regions:
            yield Edit(result, (Statement(result, f"$r = {result.type.constant(1)}"),))
            if result.type.bits > 1:
                row = "%group_row" if result.is_uniform else "%item_row"
                offset = int(result.name.removeprefix("%v")) % 2 * 32
                yield Edit(result, (Statement(result, load_text(result.type, row, offset)),))


def edited(kernel: Region, edits: list[Edit]) -> Region:
    """Of several edits of one statement, the first counts."""
    by_target = {it.target: it for it in reversed(edits)}
    renamed: dict[Value, Value] = {}

    def rewrite_all(statements: tuple[Statement, ...]) -> Iterator[Statement]:
        for statement in statements:
            if edit := by_target.pop(statement.result, None):
                yield from rewrite_all(edit.statements)
                if edit.value:
                    renamed[edit.target] = renamed.get(edit.value, edit.value)
            else:
                operands = tuple(renamed.get(it, it) for it in statement.operands)
                regions = tuple(map(rewrite, statement.regions))
                yield replace(statement, operands=operands, regions=regions)

    def rewrite(region: Region) -> Region:
        statements = tuple(rewrite_all(region.statements))
        return Region(statements, region.result and renamed.get(region.result, region.result))

    return without_dead_code(rewrite(kernel))


def cost(kernel: Region) -> tuple[int, int]:
    return len(list(kernel.walk())), kernel.size()


def reduce(kernel: Region, failing_among: Callable[[list[Region]], list[int]]) -> Region:
    """`failing_among` gives the positions of those kernels that still fail."""
    while True:
        edits = [it for it in edits_of(kernel) if cost(edited(kernel, [it])) < cost(kernel)]
        edits.sort(key=lambda it: cost(edited(kernel, [it])))
        edits = [edits[it] for it in failing_among([edited(kernel, [it]) for it in edits])]
        if not edits:
            return kernel
        # Edits that keep the fault one by one mostly keep it together.
        together = [edited(kernel, edits[:count]) for count in range(1, len(edits) + 1)]
        together = list(dict.fromkeys(together))
        kernel = min([together[0], *(together[it] for it in failing_among(together))], key=cost)
