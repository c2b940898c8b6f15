"""Random integer code, in the shapes that a back end folds. Each function adds one piece."""

import numbers_at_edges as edges
from builder import Builder
from kernel import BIT, I16, I32, I64, I128, Type, Value

BITWISE = ["arith.andi", "arith.ori", "arith.xori"]
SHIFTS = ["arith.shli", "arith.shrui", "arith.shrsi"]
SUMS = ["arith.addi", "arith.addi", "arith.subi"]
EXTREMES = ["arith.minsi", "arith.minui", "arith.maxsi", "arith.maxui"]
SATURATING = [f"llvm.intr.{sign}{name}.sat" for sign in "su" for name in ["add", "sub"]]


def with_constant(code: Builder, operation: str, value: Value, number: int) -> Value:
    return code.apply(operation, value, code.constant(value.type, number))


def shift_by(code: Builder, operation: str, value: Value, amount: int) -> Value:
    type_ = value.type
    text = f"$r_k = {type_.constant(amount)}\n$r = {operation} $0, $r_k : {type_}"
    return code.add(type_, text, value)


def narrow(code: Builder, type_: Type, bits: int, is_signed: bool) -> Value:
    """A value that is known to fit in `bits`."""
    spare = type_.bits - bits
    if spare <= 0:
        return code.pick(type_)
    if bits in (8, 16, 32) and code.chance(0.5):
        return code.resize(code.pick(type_.integer(bits)), type_.bits, is_signed)
    value = code.pick(type_)
    if code.chance(0.6):
        if not is_signed:
            return with_constant(code, "arith.andi", value, (1 << bits) - 1)
        value = shift_by(code, "arith.shli", value, spare)
    return shift_by(code, "arith.shrsi" if is_signed else "arith.shrui", value, spare)


def narrow_pair(code: Builder, type_: Type, is_signed: bool) -> tuple[Value, Value]:
    first, second = (edges.width(code.random, type_.bits) for _ in range(2))
    second = first if code.chance(0.3) else second
    return narrow(code, type_, first, is_signed), narrow(code, type_, second, is_signed)


def binary(code: Builder) -> Value:
    type_ = code.integer_type()
    operation = code.random.choice(2 * (BITWISE + SUMS + ["arith.muli"]) + EXTREMES + SATURATING)
    operands = [code.pick(type_), code.operand(type_)]
    code.random.shuffle(operands)
    return code.apply(operation, *operands)


def unary(code: Builder) -> Value:
    type_ = code.integer_type()
    operations = ["math.ctlz", "math.cttz", "math.ctpop", "math.absi", "llvm.intr.bitreverse"]
    if type_.bits > 8:
        operations.append("llvm.intr.bswap")
    return code.apply(code.random.choice(operations), code.pick(type_))


def shift(code: Builder) -> Value:
    type_, operation = code.integer_type(), code.random.choice(SHIFTS)
    value = code.pick(type_)
    if code.chance(0.75):
        return shift_by(code, operation, value, edges.width(code.random, type_.bits - 1))
    text = f"""$r_mask = {type_.constant(type_.bits - 1)}
$r_by = arith.andi $1, $r_mask : {type_}
$r = {operation} $0, $r_by : {type_}"""
    return code.add(type_, text, value, code.pick(type_))


def funnel_shift(code: Builder) -> Value:
    type_ = code.integer_type()
    bytes_ = code.constant(type_, code.random.randrange(0, type_.bits, 8))
    amount = bytes_ if code.chance(0.5) else code.operand(type_)
    operation = code.random.choice(["llvm.intr.fshl", "llvm.intr.fshr"])
    return code.apply(operation, code.pick(type_), code.pick(type_), amount)


def divide(code: Builder) -> Value:
    type_, is_signed = code.integer_type(), code.chance(0.5)
    numerator, divisor = narrow_pair(code, type_, is_signed)
    if code.chance(0.2):
        divisor = code.constant(type_)
    operation = f"arith.{code.random.choice(['div', 'rem'])}{'s' if is_signed else 'u'}i"
    bit = type_.integer(1)
    text = f"""$r_zero = {type_.constant(0)}
$r_one = {type_.constant(1)}
$r_least = {type_.constant(1 << type_.bits - 1)}
$r_by_zero = arith.cmpi eq, $1, $r_zero : {type_}
$r_is_least = arith.cmpi eq, $0, $r_least : {type_}
$r_is_risky = arith.ori $r_by_zero, $r_is_least : {bit}
$r_by = arith.select $r_is_risky, $r_one, $1 : {f"{bit}, " if type_.lanes else ""}{type_}
$r = {operation} $0, $r_by : {type_}"""
    return code.add(type_, text, numerator, divisor)


def multiply_add(code: Builder) -> Value:
    type_ = code.any_type([I16, I32, I64, I64])
    product = code.apply("arith.muli", *narrow_pair(code, type_, code.chance(0.3)))
    return code.apply(code.random.choice(SUMS), product, code.operand(type_))


def multiply_high(code: Builder) -> Value:
    type_, is_signed = code.integer_type(0), code.chance(0.5)
    text = f"$r_low, $r = arith.mul{'s' if is_signed else 'u'}i_extended $0, $1 : {type_}"
    return code.add(type_, text, *narrow_pair(code, type_, is_signed))


def sum_of_products(code: Builder) -> Value:
    """A dot product of bytes or halves, or something that is nearly one."""
    type_, is_signed = code.any_type([I16, I32, I32, I32, I64], 0), code.chance(0.4)
    usual_bits = code.random.choice([8, 8, 8, 16])

    def factor() -> Value:
        if code.chance(0.1):
            return narrow(code, type_, edges.width(code.random, type_.bits), code.chance(0.5))
        return narrow(code, type_, usual_bits, is_signed)

    total = code.operand(type_) if code.chance(0.6) else None
    for _ in range(code.random.randint(2, 4)):
        product = code.apply("arith.muli", factor(), factor())
        operation = "arith.addi" if code.chance(0.75) else code.random.choice(BITWISE + SUMS)
        total = code.apply(operation, product, total) if total else product
    assert total
    return total


def pack(code: Builder) -> Value:
    """A word from bytes or halves of others."""
    type_ = code.any_type([I32, I32, I32, I64], 0)
    size = code.random.choice([8, 8, 16, type_.bits // 2])
    sources = [code.pick(type_) for _ in range(2)]
    if code.chance(0.5):
        sources[0] = narrow(code, type_, code.random.choice([8, 16, 24]), code.chance(0.7))
    total = None
    for position in range(0, type_.bits, size):
        part = code.random.choice(sources)
        if distance := code.random.randrange(0, type_.bits, 8) - position:
            operation = code.random.choice(SHIFTS[1:]) if distance > 0 else "arith.shli"
            part = shift_by(code, operation, part, abs(distance))
        if code.chance(0.9):
            part = with_constant(code, "arith.andi", part, (1 << size) - 1 << position)
        total = code.apply("arith.ori", total, part) if total else part
    assert total
    return total


def bit_logic(code: Builder) -> Value:
    """Few inputs, and intermediate results that are used twice."""
    type_ = code.integer_type() if code.chance(0.85) else BIT
    values = [code.pick(type_) for _ in range(code.random.randint(2, 3))]
    if code.chance(0.4):
        values.append(code.constant(type_, -1) if code.chance(0.5) else code.constant(type_))
    for _ in range(code.random.randint(2, 5)):
        other = code.random.choice(values[:-1])
        first = values[-1] if code.chance(0.7) else code.random.choice(values)
        values.append(code.apply(code.random.choice(BITWISE), first, other))
    return values[-1]


def carries(code: Builder) -> Value:
    """Sums of several words, where each takes the carry or the borrow of the last."""
    type_, operation = code.any_type([I32, I32, I64], 0), code.random.choice(SUMS)
    if operation == "arith.addi":
        overflow = f"$r_sum, $r = arith.addui_extended $0, $1 : {type_}, i1"
    else:
        overflow = f"$r = arith.cmpi ult, $0, $1 : {type_}"
    right = code.operand(type_)
    for _ in range(code.random.randint(2, 3)):
        left = code.pick(type_)
        if code.chance(0.6):
            left = code.apply(operation, left, code.operand(type_))
        code.store(code.apply(operation, left, right))
        right = code.resize(code.add(BIT, overflow, left, right), type_.bits, False)
    return right


def wide(code: Builder) -> Value:
    def operand() -> Value:
        low = code.resize(code.pick(code.integer_type(0)), 128)
        if code.chance(0.4):
            return low
        high = code.resize(code.pick(code.integer_type(0)), 128)
        position = code.random.choice([32, 64, 96])
        return code.apply("arith.ori", low, shift_by(code, "arith.shli", high, position))

    result = code.apply(code.random.choice([*SUMS, "arith.muli"]), operand(), operand())
    assert result.type == I128
    upper = shift_by(code, "arith.shrui", result, code.random.choice([32, 64, 96]))
    code.visible = [it for it in code.visible if it.type != I128]
    return code.resize(upper, 64)


def clamp(code: Builder) -> Value:
    value, sign = code.pick(code.integer_type()), code.random.choice("su")
    for extreme in code.random.sample(["min", "max"], 2):
        value = code.apply(f"arith.{extreme}{sign}i", value, code.constant(value.type))
    return value


def widen_and_use(code: Builder) -> Value:
    """A narrow result in a wider operation, which may read the bits above it."""
    type_ = code.any_type([Type("i", 8), I16, I16], 0)
    if code.chance(0.6):
        value = shift_by(code, code.random.choice(SHIFTS), code.pick(type_), type_.bits // 2)
    else:
        value = code.apply(code.random.choice(SUMS), code.pick(type_), code.operand(type_))
    operation = code.random.choice(BITWISE + SUMS + EXTREMES + ["arith.muli"])
    return code.apply(operation, code.resize(value, 32), code.pick(I32))


PIECES = {
    binary: 8,
    unary: 2,
    shift: 5,
    funnel_shift: 1,
    divide: 3,
    multiply_add: 2,
    multiply_high: 1,
    sum_of_products: 2,
    pack: 3,
    bit_logic: 3,
    carries: 1,
    wide: 1,
    clamp: 1,
    widen_and_use: 2,
}
