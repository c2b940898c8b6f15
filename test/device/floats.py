"""Random floating-point code whose results are specified to the bit, but for which NaN arises."""

from builder import Builder, one_nan
from kernel import BF16, F32, F64, Type, Value


def arithmetic(code: Builder) -> Value:
    type_ = code.float_type()
    operation = code.random.choice(["arith.addf", "arith.subf", "arith.mulf"])
    operands = [code.pick(type_), code.operand(type_)]
    code.random.shuffle(operands)
    return code.apply(operation, *operands)


def fused(code: Builder) -> Value:
    # The host has narrower ones only through a wider type, which rounds twice.
    type_ = code.any_type([F32, F32, F64])
    return code.apply("math.fma", code.pick(type_), code.operand(type_), code.operand(type_))


def unary(code: Builder) -> Value:
    type_ = code.float_type()
    operations = ["arith.negf", "arith.negf", "math.absf"]
    if type_.scalar != BF16:
        operations += ["llvm.intr.floor", "llvm.intr.ceil", "llvm.intr.trunc"]
    return code.apply(code.random.choice(operations), code.pick(type_))


def copy_sign(code: Builder) -> Value:
    type_ = code.float_type()
    text = one_nan(type_, "$r_sign", "$1") + f"\n$r = math.copysign $0, $r_sign : {type_}"
    return code.add(type_, text, code.operand(type_), code.pick(type_))


def extreme_of(code: Builder, operation: str, left: Value, right: Value) -> Value:
    """It is not specified what a signalling NaN gives, or which of two zeros."""
    type_ = left.type
    text = f"""{one_nan(type_, "$r_a", "$0")}
{one_nan(type_, "$r_b", "$1")}
$r_x = {operation} $r_a, $r_b : {type_}
$r_zero = {type_.constant(0)}
$r = arith.addf $r_x, $r_zero : {type_}"""
    return code.add(type_, text, left, right)


def extremes(code: Builder) -> Value:
    """One, or two that may make a clamp."""
    value, family = code.pick(code.float_type()), code.random.choice(["numf", "imumf"])
    for name in code.random.choices(["min", "max"], k=code.random.randint(1, 2)):
        other = code.constant(value.type) if code.chance(0.5) else code.pick(value.type)
        value = extreme_of(code, f"arith.{name}{family}", value, other)
    return value


def rounded(code: Builder) -> Value:
    """A result that is stored in a narrower type than it was computed in."""
    value = arithmetic(code)
    return code.convert(value, Type(code.random.choice(["f", "bf"]), 16, value.type.lanes))


PIECES = {arithmetic: 5, fused: 1, unary: 3, copy_sign: 1, extremes: 2, rounded: 1}
