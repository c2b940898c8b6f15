"""Adds statements to a kernel, and finds operands for them."""

import itertools
from collections.abc import Callable
from random import Random

import numbers_at_edges as edges
from kernel import (
    BF16,
    F16,
    F32,
    F64,
    I8,
    I32,
    I64,
    INPUT,
    INPUT_ROW_BYTES,
    OUTPUT,
    SLOT_BYTES,
    SLOTS,
    Region,
    Statement,
    Type,
    Value,
)


def load_text(type_: Type, row: str, offset: int) -> str:
    return f"""$r_k = arith.constant {offset} : index
$r_at = arith.addi {row}, $r_k : index
$r_view = memref.view %in[$r_at][] : {INPUT} to memref<{type_}>
$r = memref.load $r_view[] : memref<{type_}>"""


def one_nan(type_: Type, name: str, operand: str) -> str:
    """Defines `name` as the operand, with one NaN for all: which NaN arises is not specified."""
    condition = f"{type_.integer(1)}, " if type_.lanes else ""
    return f"""{name}_nan = {type_.constant(edges.quiet_nan(type_))}
{name}_is = arith.cmpf uno, {operand}, {operand} : {type_}
{name} = arith.select {name}_is, {name}_nan, {operand} : {condition}{type_}"""


class Builder:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.statements: list[Statement] = []
        self.visible: list[Value] = []
        self.depth = 0
        # Whether operands must be uniform for now.
        self.wants_uniform = False
        self.numbers = itertools.count()
        self.free_slots = list(range(SLOTS))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def new_value(self, type_: Type, is_uniform: bool) -> Value:
        return Value(f"%v{next(self.numbers)}", type_, is_uniform)

    def append(self, statement: Statement) -> Value:
        self.statements.append(statement)
        self.visible.append(statement.result)
        return statement.result

    def add(self, type_: Type, text: str, *operands: Value) -> Value:
        result = self.new_value(type_, all(it.is_uniform for it in operands))
        return self.append(Statement(result, text, operands))

    def apply(self, operation: str, *operands: Value) -> Value:
        """An operation whose result is of its first operand's type."""
        names = ", ".join(f"${index}" for index in range(len(operands)))
        type_ = operands[0].type
        if operation.startswith("llvm."):
            types = ", ".join(str(it.type) for it in operands)
            return self.add(type_, f'$r = "{operation}"({names}) : ({types}) -> {type_}', *operands)
        return self.add(type_, f"$r = {operation} {names} : {type_}", *operands)

    def cast(self, operation: str, value: Value, type_: Type) -> Value:
        return self.add(type_, f"$r = {operation} $0 : {value.type} to {type_}", value)

    def region(self, fill: Callable[[], Value], *arguments: Value) -> Region:
        outer = self.statements, self.visible
        self.statements, self.visible = [], [*self.visible, *arguments]
        self.depth += 1
        result = fill()
        self.depth -= 1
        region = Region(tuple(self.statements), result)
        self.statements, self.visible = outer
        return region

    def constant(self, type_: Type, *lanes: int) -> Value:
        """Any constant, if no bits are given. It is not offered as an operand again."""
        if not lanes:
            count = type_.lanes if type_.lanes and self.chance(0.6) else 1
            lanes = tuple(edges.bits_for(self.random, type_) for _ in range(count))
        self.add(type_, f"$r = {type_.constant(*lanes)}")
        return self.visible.pop()

    def load(self, type_: Type) -> Value:
        if type_ in (I32, I64) and self.chance(0.15):
            name = "%item" if type_ == I32 and not self.wants_uniform else f"%argument{type_.bits}"
            result = self.new_value(type_, name != "%item")
            return self.append(Statement(result, f"$r = arith.bitcast {name} : {type_} to {type_}"))
        is_uniform = self.wants_uniform or self.chance(0.15)
        alignment = 1 << (type_.total_bits // 8 - 1).bit_length()
        offset = self.random.randrange(0, INPUT_ROW_BYTES, alignment)
        text = load_text(type_, "%group_row" if is_uniform else "%item_row", offset)
        return self.append(Statement(self.new_value(type_, is_uniform), text))

    def store(self, value: Value) -> None:
        if not self.free_slots:
            return
        if value.type.bits == 1:
            value = self.cast("arith.extui", value, value.type.integer(8))
        type_ = value.type
        text = f"""$r_k = arith.constant {self.free_slots.pop(0) * SLOT_BYTES} : index
$r_at = arith.addi %out_row, $r_k : index
$r_view = memref.view %out[$r_at][] : {OUTPUT} to memref<{type_}>
"""
        if type_.is_float:
            text += one_nan(type_, "$r", "$0") + "\n"
        text += f"memref.store {'$r' if type_.is_float else '$0'}, $r_view[] : memref<{type_}>"
        self.statements.append(Statement(self.new_value(I8, False), text, (value,), is_store=True))

    def recent(self, is_wanted: Callable[[Type], bool]) -> Value | None:
        found = [it for it in self.visible if is_wanted(it.type)]
        if self.wants_uniform:
            found = [it for it in found if it.is_uniform]
        if not found:
            return None
        return found[-1 - int(self.random.expovariate(0.4)) % len(found)]

    def pick(self, type_: Type) -> Value:
        """A value that is known only at run time."""
        if (value := self.recent(lambda it: it == type_)) and self.chance(0.65):
            return value
        if type_.bits == 1:
            return self.condition(type_.lanes)
        if (value := self.recent(lambda it: it != type_)) and self.chance(0.6):
            return self.convert(value, type_)
        return self.load(type_)

    def operand(self, type_: Type) -> Value:
        return self.constant(type_) if self.chance(0.3) else self.pick(type_)

    def any_type(self, scalars: list[Type], lanes: int | None = None) -> Type:
        if lanes is None:
            lanes = self.random.choice([2, 2, 2, 3, 4, 4, 8]) if self.chance(0.2) else 0
        fitting = [it for it in scalars if it.bits * lanes <= 8 * SLOT_BYTES]
        scalar = self.random.choice(fitting)
        return Type(scalar.kind, scalar.bits, lanes)

    def integer_type(self, lanes: int | None = None) -> Type:
        return self.any_type([Type("i", bits) for bits in [8, 16, 16, 32, 32, 32, 32, 64]], lanes)

    def float_type(self, lanes: int | None = None) -> Type:
        return self.any_type([F16, F16, BF16, F32, F32, F32, F32, F64], lanes)

    def number_type(self, lanes: int | None = None) -> Type:
        return self.float_type(lanes) if self.chance(0.3) else self.integer_type(lanes)

    def compare(self, left: Value, right: Value) -> Value:
        if left.type.is_float:
            relations = ["eq", "ne", "lt", "le", "gt", "ge"]
            predicates = [order + it for order in "ou" for it in relations] + ["ord", "uno"]
        else:
            relations = ["lt", "le", "gt", "ge"]
            predicates = [sign + it for sign in "su" for it in relations] + ["eq", "ne"]
        operation = f"arith.cmp{'f' if left.type.is_float else 'i'}"
        text = f"$r = {operation} {self.random.choice(predicates)}, $0, $1 : {left.type}"
        return self.add(left.type.integer(1), text, left, right)

    def condition(self, lanes: int = 0) -> Value:
        type_ = self.number_type(lanes)
        return self.compare(self.pick(type_), self.operand(type_))

    def select(self, condition: Value, yes: Value, no: Value) -> Value:
        types = f"{condition.type}, {yes.type}" if condition.type.lanes else yes.type
        return self.add(yes.type, f"$r = arith.select $0, $1, $2 : {types}", condition, yes, no)

    def resize(self, value: Value, bits: int, is_signed: bool | None = None) -> Value:
        if value.type.bits == bits:
            return value
        is_signed = self.chance(0.5) if is_signed is None else is_signed
        extension = "arith.extsi" if is_signed else "arith.extui"
        operation = "arith.trunci" if bits < value.type.bits else extension
        return self.cast(operation, value, value.type.integer(bits))

    def convert(self, value: Value, to: Type) -> Value:
        source = value.type
        if source == to:
            return value
        if source.bits > 1 and source.total_bits == to.total_bits:
            if source.lanes != to.lanes or self.chance(0.4):
                return self.reinterpret(value, to)
        if source.lanes != to.lanes:
            return self.change_lanes(value, to)
        if not source.is_float and not to.is_float:
            return self.resize(value, to.bits)
        # The host converts to and from `bf16` through `f32`, which would round twice.
        if BF16 in (source.scalar, to.scalar) and F32 not in (source.scalar, to.scalar):
            return self.convert(self.convert(value, Type("f", 32, to.lanes)), to)
        if not source.is_float:
            return self.cast(self.random.choice(["arith.sitofp", "arith.uitofp"]), value, to)
        if not to.is_float:
            return self.to_integer(value, to)
        return self.cast("arith.extf" if to.bits > source.bits else "arith.truncf", value, to)

    def reinterpret(self, value: Value, to: Type) -> Value:
        text = f"$r = llvm.bitcast $0 : {value.type} to {to}"
        if value.type.is_float:
            text = one_nan(value.type, "$r_x", "$0") + "\n" + text.replace("$0", "$r_x")
        return self.add(to, text, value)

    def to_integer(self, value: Value, to: Type) -> Value:
        source, sign = value.type, self.random.choice("su")
        bits = min(to.bits - (sign == "s"), 15 if source.scalar == F16 else 64)
        high = 2.0**bits
        condition = source.integer(1)
        low = -high if sign == "s" else -1
        text = f"""$r_low = {source.constant(edges.float_bits(low, source))}
$r_high = {source.constant(edges.float_bits(high, source))}
$r_above = arith.cmpf ogt, $0, $r_low : {source}
$r_below = arith.cmpf olt, $0, $r_high : {source}
$r_fits = arith.andi $r_above, $r_below : {condition}
$r_x = arith.fpto{sign}i $0 : {source} to {to}
$r_else = {to.constant(0)}
$r = arith.select $r_fits, $r_x, $r_else : {f"{condition}, " if to.lanes else ""}{to}"""
        return self.add(to, text, value)

    def change_lanes(self, value: Value, to: Type) -> Value:
        if value.type.lanes:
            return self.convert(self.extract(value, self.random.randrange(value.type.lanes)), to)
        lane = self.convert(value, to.scalar)
        if self.chance(0.2):
            return self.add(to, f"$r = vector.broadcast $0 : {to.scalar} to {to}", lane)
        base = self.recent(lambda it: it == to) if self.chance(0.5) else None
        return self.insert(lane, base or self.constant(to), self.random.randrange(to.lanes))

    def extract(self, vector: Value, lane: int) -> Value:
        scalar = vector.type.scalar
        return self.add(
            scalar, f"$r = vector.extract $0[{lane}] : {scalar} from {vector.type}", vector
        )

    def insert(self, value: Value, vector: Value, lane: int) -> Value:
        text = f"$r = vector.insert $0, $1[{lane}] : {value.type} into {vector.type}"
        return self.add(vector.type, text, value, vector)
