"""Makes a kernel from a seed: arithmetic, among selects, vectors, memory and control flow."""

from collections.abc import Callable
from random import Random

import floats
import integers
from builder import Builder
from kernel import BIT, I32, Region, Statement, Type, Value, without_dead_code

MAX_DEPTH = 3


def convert(code: Builder) -> Value:
    value = code.pick(code.number_type())
    return code.convert(value, code.number_type(value.type.lanes if code.chance(0.7) else None))


def select(code: Builder) -> Value:
    type_ = code.number_type()
    condition = code.pick(type_.integer(1) if code.chance(0.7) else BIT)
    return code.select(condition, code.operand(type_), code.operand(type_))


def select_compared(code: Builder) -> Value:
    """A select between values of which one or both were compared."""
    type_ = code.float_type() if code.chance(0.6) else code.integer_type()
    left = code.pick(type_)
    right = code.constant(type_) if code.chance(0.7) else code.pick(type_)
    arms = [right, left if code.chance(0.4) else code.operand(type_)]
    code.random.shuffle(arms)
    return code.select(code.compare(left, right), *arms)


def vector_type(code: Builder) -> Type:
    return code.number_type(code.random.choice([2, 2, 3, 4, 4, 8]))


def shuffle(code: Builder) -> Value:
    source = vector_type(code)
    lanes = code.random.choice([2, source.lanes])
    mask = [code.random.randrange(2 * source.lanes) for _ in range(lanes)]
    text = f"$r = vector.shuffle $0, $1 {mask} : {source}, {source}"
    result = Type(source.kind, source.bits, lanes)
    return code.add(result, text, code.pick(source), code.operand(source))


def by_lanes(code: Builder) -> Value:
    """Vectors that are built from scalars and constants, combined and taken apart again."""
    type_ = code.integer_type(code.random.choice([2, 2, 4]))

    def build() -> Value:
        ends = [code.random.choice([0, -1]) for _ in range(type_.lanes)]
        vector = code.constant(type_, *ends) if code.chance(0.5) else code.constant(type_)
        for lane in code.random.sample(range(type_.lanes), code.random.randint(1, type_.lanes)):
            vector = code.insert(code.pick(type_.scalar), vector, lane)
        return vector

    operations = integers.BITWISE + integers.SUMS
    vector = code.apply(code.random.choice(operations), build(), build())
    if code.chance(0.3):
        return vector
    lanes = [code.extract(vector, it) for it in code.random.sample(range(type_.lanes), 2)]
    return code.apply(code.random.choice(operations), *lanes)


def index_text(name: str, operand: str, count: int) -> str:
    """Defines `name` as an index below `count`."""
    return f"""{name}_count = {I32.constant(count)}
{name}_word = arith.remui {operand}, {name}_count : i32
{name} = arith.index_castui {name}_word : i32 to index"""


def any_lane(code: Builder) -> Value:
    type_ = vector_type(code)
    text, operands = index_text("$r_at", "$0", type_.lanes), [code.pick(I32), code.pick(type_)]
    if code.chance(0.5):
        text += f"\n$r = vector.extract $1[$r_at] : {type_.scalar} from {type_}"
        return code.add(type_.scalar, text, *operands)
    text += f"\n$r = vector.insert $2, $1[$r_at] : {type_.scalar} into {type_}"
    return code.add(type_, text, *operands, code.operand(type_.scalar))


def private_array(code: Builder) -> Value:
    type_, count = code.number_type(0), code.random.randint(2, 5)
    array = f"memref<{count}x{type_}>"
    lines = [f"$r_array = memref.alloca() : {array}"]
    for index in range(count):
        lines += [
            f"$r_k{index} = arith.constant {index} : index",
            f"memref.store ${index + 3}, $r_array[$r_k{index}] : {array}",
        ]
    lines += [
        index_text("$r_to", "$0", count),
        f"memref.store $2, $r_array[$r_to] : {array}",
        index_text("$r_from", "$1", count),
        f"$r = memref.load $r_array[$r_from] : {array}",
    ]
    contents = [code.operand(type_) for _ in range(count + 1)]
    return code.add(type_, "\n".join(lines), code.pick(I32), code.pick(I32), *contents)


def arm(code: Builder, type_: Type) -> Region:
    """A store keeps the optimiser from turning the branch into a select."""

    def fill() -> Value:
        if code.chance(0.35):
            return code.operand(type_)
        if code.depth < MAX_DEPTH and code.chance(0.25):
            return branch_on(code, code.pick(BIT), type_)
        value = add_pieces(code, code.random.randint(1, 2))
        if code.chance(0.5):
            code.store(value)
        return code.pick(type_)

    return code.region(fill)


def if_else(code: Builder, condition: Value, yes: Region, no: Region) -> Value:
    assert yes.result and no.result
    is_uniform = condition.is_uniform and yes.result.is_uniform and no.result.is_uniform
    result = code.new_value(yes.result.type, is_uniform)
    text = f"$r = scf.if $0 -> {result.type} {{\n#0\n}} else {{\n#1\n}}"
    return code.append(Statement(result, text, (condition,), (yes, no)))


def branch_on(code: Builder, condition: Value, type_: Type) -> Value:
    return if_else(code, condition, arm(code, type_), arm(code, type_))


def branch(code: Builder) -> Value:
    condition, type_ = code.pick(BIT), code.number_type()
    if code.chance(0.4):
        # A short-circuit `or` or `and`.
        is_or = code.chance(0.5)
        known, rest = code.region(lambda: code.constant(BIT, is_or)), arm(code, BIT)
        condition = if_else(code, condition, *([known, rest] if is_or else [rest, known]))
    if code.chance(0.3):
        code.store(code.select(condition, code.operand(I32), code.operand(I32)))
    return branch_on(code, condition, type_)


def switch(code: Builder) -> Value:
    type_, count = code.number_type(), code.random.randint(2, 3)
    key = code.pick(I32)
    text = index_text("$r_key", "$0", count + 1) + f"\n$r = scf.index_switch $r_key -> {type_}"
    for case in range(count):
        text += f"\ncase {case} {{\n#{case}\n}}"
    text += f"\ndefault {{\n#{count}\n}}"
    regions = tuple(arm(code, type_) for _ in range(count + 1))
    return code.append(Statement(code.new_value(type_, key.is_uniform), text, (key,), regions))


def loop(code: Builder) -> Value:
    type_ = code.number_type()
    count, first = code.operand(I32), code.operand(type_)
    result = code.new_value(type_, count.is_uniform and first.is_uniform)
    counter = Value(f"{result.name}_i", I32, True)
    carried = Value(f"{result.name}_so_far", type_, result.is_uniform)

    def fill() -> Value:
        last = add_pieces(code, code.random.randint(1, 3))
        operation = "arith.addf" if type_.is_float else code.random.choice(integers.SUMS)
        return code.apply(operation, carried, code.convert(last, type_))

    text = f"""$r_zero = {I32.constant(0)}
$r_one = {I32.constant(1)}
$r_most = {I32.constant(code.random.choice([3, 7]))}
$r_count = arith.andi $0, $r_most : i32
$r = scf.for $r_i = $r_zero to $r_count step $r_one iter_args($r_so_far = $1) -> {type_} : i32 {{
#0
}}"""
    body = code.region(fill, counter, carried)
    return code.append(Statement(result, text, (count, first), (body,)))


def search(code: Builder) -> Value:
    """A loop with two exits, which work-items may leave at different times."""
    result = code.new_value(I32, code.wants_uniform)
    counter = Value(f"{result.name}_i", I32, True)

    def fill() -> Value:
        value = code.convert(add_pieces(code, 1), I32)
        return code.compare(code.apply("arith.addi", value, counter), code.operand(I32))

    text = f"""$r_zero = {I32.constant(0)}
$r_one = {I32.constant(1)}
$r_most = {I32.constant(5)}
$r_no = {BIT.constant(0)}
$r = scf.while ($r_i = $r_zero) : (i32) -> i32 {{
$r_more = arith.cmpi ult, $r_i, $r_most : i32
$r_goes_on = scf.if $r_more -> i1 {{
#0
}} else {{
  scf.yield $r_no : i1
}}
scf.condition($r_goes_on) $r_i : i32
}} do {{
^bb0($r_last: i32):
$r_next = arith.addi $r_last, $r_one : i32
scf.yield $r_next : i32
}}"""
    return code.append(Statement(result, text, (), (code.region(fill, counter),)))


Pieces = dict[Callable[[Builder], Value], int]
CONTROL: Pieces = {branch: 7, switch: 1, loop: 2, search: 1}
STRAIGHT: Pieces = {
    **integers.PIECES,
    **floats.PIECES,
    convert: 4,
    select: 3,
    select_compared: 4,
    shuffle: 2,
    by_lanes: 2,
    any_lane: 1,
    private_array: 1,
}


def add_pieces(code: Builder, count: int) -> Value:
    """Returns the last one's result."""
    pieces = STRAIGHT | CONTROL if code.depth < MAX_DEPTH - 1 else STRAIGHT
    for piece in code.random.choices(list(pieces), list(pieces.values()), k=count):
        value = piece(code)
    return value


def generate(seed: int) -> Region:
    code = Builder(Random(seed))
    uniform_share = code.random.choice([0, 0, 0.3, 0.9])
    results = []
    for _ in range(code.random.randint(2, 7)):
        code.wants_uniform = code.chance(uniform_share)
        results.append(add_pieces(code, 1))
    used = {value for it in Region(tuple(code.statements)).walk() for value in it.operands}
    for value in results:
        if value not in used or code.chance(0.2):
            code.store(value)
    return without_dead_code(Region(tuple(code.statements)))
