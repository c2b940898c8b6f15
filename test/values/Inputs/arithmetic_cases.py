"""Seeded cases of the arithmetic that the lowering spells out, with plain references."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from case import I1, Case, Column
from number_types import FLOATS, Type

F32, F64 = Type("f32"), Type("f64")
SMALL = [Type(name) for name in FLOATS if Type(name).bits <= 8]
MODES = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]


def case(code: str, result: Type, reference: Callable[..., int | None], **inputs: Column) -> Case:
    rows = list(zip(*(column.codes for column in inputs.values()), strict=True))
    results = {"r": Column(result, [reference(*row) for row in rows])}
    return Case(code, (len(rows), 1, 1), f"%r = {code}", inputs, results)


def every_code(type_: Type) -> Column:
    return Column(type_, list(range(1 << type_.bits)))


def extension(small: Type, wide: Type) -> Case:
    code = f"arith.extf %x : {small} to {wide}"
    return case(code, wide, lambda x: wide.encode(small.decode(x)), x=every_code(small))


def truncation(random: Random, wide: Type, narrow: Type, mode: str) -> Case:
    """Each of the narrow type's numbers, each tie, and the wide type's neighbours of those."""
    edges = [0, 1, narrow.largest - 1, narrow.largest]
    codes = [wide.encode(it) for it in (math.inf, -math.inf, math.nan)] + [wide.largest]
    for code in edges + [random.randint(0, narrow.largest) for _ in range(40)]:
        below, above = narrow.magnitude(code), narrow.magnitude(code + 1)
        for number in (below, (below + above) / 2):
            near = wide.encode(number)
            sign = random.getrandbits(1) << (wide.bits - 1)
            codes += [it | sign for it in (max(near - 1, 0), near, near + 1)]

    def reference(x: int) -> int | None:
        number = wide.decode(x)
        if math.isnan(number) and FLOATS[narrow.name][2] == "none":
            return None
        return narrow.encode(number, mode or MODES[0])

    return case(
        f"arith.truncf %x {mode} : {wide} to {narrow}", narrow, reference, x=Column(wide, codes)
    )


def small_arithmetic(random: Random, type_: Type) -> Iterator[Case]:
    x, decode = every_code(type_), type_.decode
    y = Column(type_, random.sample(x.codes, len(x.codes)))
    product = f"arith.mulf %x, %y : {type_}"
    yield case(product, type_, lambda x, y: type_.encode(decode(x) * decode(y)), x=x, y=y)
    yield case(
        f"arith.cmpf olt, %x, %y : {type_}", I1, lambda x, y: decode(x) < decode(y), x=x, y=y
    )
    smallest = type_.magnitude(1 << FLOATS[type_.name][0])
    yield case(
        f"math.isnormal %x : {type_}", I1, lambda x: smallest <= abs(decode(x)) < math.inf, x=x
    )
    yield case(f"math.isinf %x : {type_}", I1, lambda x: math.isinf(decode(x)), x=x)


def exponents_only() -> Iterator[Case]:
    scale = Type("f8E8M0FNU")
    powers = [F32.encode(2.0 ** (code - 127)) for code in range(255)] + [F32.encode(math.nan)]
    yield case(f"arith.extf %x : {scale} to f32", F32, powers.__getitem__, x=every_code(scale))
    yield case(f"arith.truncf %x : f32 to {scale}", scale, powers.index, x=Column(F32, powers))


def rounded_exponents(random: Random, wide: Type, mode: str) -> Case:
    """Powers of two, the ties between them, and the neighbours of those."""
    scale, codes = Type("f8E8M0FNU"), []
    for exponent in [-127, -126, 126, *random.sample(range(-125, 126), 8)]:
        for number in (2.0**exponent, 1.5 * 2.0**exponent):
            codes += [wide.encode(number) + step for step in (-1, 0, 1)]

    def reference(x: int) -> int:
        fraction, exponent = math.frexp(wide.decode(x))
        goes_up = fraction > 0.5 if mode == "upward" else fraction >= 0.75 and "nearest" in mode
        return max(exponent + 126 + goes_up, 0)

    code = f"arith.truncf %x {mode} : {wide} to {scale}"
    return case(code, scale, reference, x=Column(wide, codes))


def integer_to_bf16(random: Random, integer: Type, name: str) -> Case:
    """Ties between two results, and their neighbours, which an f32 would round onto them."""
    codes, bf16 = [0, 1, integer.wrap(-1), 1 << (integer.bits - 1)], Type("bf16")
    for _ in range(30):
        tie = (random.randrange(256, 512) | 1) << random.randrange(integer.bits - 9)
        codes += [integer.wrap(random.choice([1, -1]) * (tie + step)) for step in (-1, 0, 1)]

    def reference(x: int) -> int:
        number = integer.signed(x) if name == "sitofp" else x
        unit = 1 << max(abs(number).bit_length() - 8, 0)
        return bf16.encode(float(round(Fraction(number, unit)) * unit))

    return case(f"arith.{name} %x : {integer} to bf16", bf16, reference, x=Column(integer, codes))


def conversions(random: Random, _wave: int) -> Iterator[Case]:
    for small in SMALL:
        yield extension(small, F32)
        yield truncation(random, F32, small, "")
        yield truncation(random, random.choice([F32, F64]), small, random.choice(MODES))
    for mode in MODES:
        for wide, narrow in [(F32, Type("f16")), (F32, Type("bf16")), (F64, F32)]:
            yield truncation(random, wide, narrow, mode)
    for small in random.sample(SMALL, 3):
        yield extension(small, F64)
        yield from small_arithmetic(random, small)
    yield from exponents_only()
    for mode in MODES:
        yield from (rounded_exponents(random, wide, mode) for wide in (F32, F64))
    for name in ("sitofp", "uitofp"):
        yield from (integer_to_bf16(random, Type(it), name) for it in ("i32", "i64"))


def integer_power(random: Random, type_: Type) -> Case:
    def reference(x: int, n: int) -> int | None:
        base, exponent = type_.signed(x), type_.signed(n)
        if exponent >= 0:
            return pow(base, exponent, 1 << type_.bits)
        return None if base == 0 else base ** (exponent % 2) * (abs(base) == 1)

    def column() -> Column:
        picks = (random.choice([random.randint(-3, 9), random.getrandbits(64)]) for _ in range(200))
        return Column(type_, [type_.wrap(pick) for pick in picks])

    return case(f"math.ipowi %x, %n : {type_}", type_, reference, x=column(), n=column())


def float_power(type_: Type, integer: Type) -> Case:
    """Powers that are exact, or that go to 0 or to an infinity."""
    top = 1 << (integer.bits - 1)
    exponents = [0, 1, 2, -3, top - 1, top - 2, -top, top // 2 + 1, top // 4 + 2]
    pairs = [(x, n) for x in (1.0, -1.0, 2.0, -2.0, -0.5) for n in exponents]

    def reference(x: int, n: int) -> int:
        base, exponent = type_.decode(x), integer.signed(n)
        scale = int(math.log2(abs(base))) * exponent
        size = math.inf if scale > 1023 else math.ldexp(1, max(scale, -2000))
        return type_.encode(-size if base < 0 and exponent % 2 else size)

    x = Column(type_, [type_.encode(x) for x, _ in pairs])
    n = Column(integer, [integer.wrap(n) for _, n in pairs])
    return case(f"math.fpowi %x, %n : {type_}, {integer}", type_, reference, x=x, n=n)


def constant_power(exponent: int) -> Case:
    x = Column(F32, [F32.encode(number) for number in range(-30, 30)])
    code = "math.fpowi %x, %n : f32, i64"
    power = case(code, F32, lambda x: F32.encode(F32.decode(x) ** exponent), x=x)
    power.code = f"%n = arith.constant {exponent} : i64\n{power.code}"
    return power


def clamp(type_: Type) -> Case:
    numbers = [-math.inf, -2.0, -1.0, 0.5, 6.0, 7.0, math.inf]
    x = Column(type_, [type_.encode(number) for number in numbers])
    low, high = (Column(type_, [type_.encode(it)] * len(numbers)) for it in (-1.0, 6.0))
    code = f"math.clampf %x to [%low, %high] : {type_}"
    return case(
        code, type_, lambda *codes: sorted(codes, key=type_.decode)[1], x=x, low=low, high=high
    )


def one_bit_divisions() -> Iterator[Case]:
    x, y = every_code(I1), Column(I1, [1, 1])
    yield case("arith.divui %x, %y : i1", I1, lambda x, y: x // y, x=x, y=y)
    yield case("arith.remui %x, %y : i1", I1, lambda x, y: x % y, x=x, y=y)


def powers(random: Random, _wave: int) -> Iterator[Case]:
    for name in ["i8", "i32", "i64"]:
        yield integer_power(random, Type(name))
    for name in ["i8", "i64", "i128"]:
        yield float_power(F32, Type(name))
        yield float_power(F64, Type(name))
    for exponent in range(1, 5):
        yield constant_power(exponent)
    yield clamp(F32)
    yield clamp(F64)
    yield from one_bit_divisions()
