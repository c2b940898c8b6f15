"""The constants and inputs on which arithmetic goes wrong."""

import struct
from random import Random

from kernel import BF16, Type

WIDTHS = [1, 4, 7, 8, 9, 10, 12, 15, 16, 17, 20, 22, 23, 24, 25, 31, 32, 33, 48, 63, 64]
FLOATS = [0, 0.5, 1, 2, 4, 3, 0.25, 1.5, 10, 127, 255, 256, 1000, 32768, float("inf")]
FORMATS = {16: "<e", 32: "<f", 64: "<d"}


def width(random: Random, bits: int) -> int:
    """At most `bits`, and often a width at which the back end changes its mind."""
    if bits >= 8 and random.random() < 0.4:
        return random.choice([it for it in [8, 16, 24, 32] if it <= bits])
    return random.choice([it for it in WIDTHS if it <= bits])


def byte_mask(random: Random, bits: int) -> int:
    return sum(random.choice([0, 0xFF]) << shift for shift in range(0, bits, 8))


def integer(random: Random, bits: int) -> int:
    power = 1 << width(random, bits)
    choices = [
        random.randint(-2, 2),
        random.randint(-17, 65),
        power - 1,
        power // 2,
        -power // 2,
        power + random.randint(-2, 2),
        byte_mask(random, bits),
        (power - 1) << random.randrange(bits),
        random.getrandbits(bits),
    ]
    return random.choice(choices) % (1 << bits)


def float_bits(number: float, type_: Type) -> int:
    if type_.scalar == BF16:
        return int.from_bytes(struct.pack("<f", number)[2:], "little")
    return int.from_bytes(struct.pack(FORMATS[type_.bits], number), "little")


def quiet_nan(type_: Type) -> int:
    return float_bits(float("nan"), type_)


def bits_for(random: Random, type_: Type) -> int:
    """One lane of a constant."""
    if not type_.is_float:
        return integer(random, type_.bits)
    return float_bits(random.choice(FLOATS) * random.choice([1.0, 1.0, -1.0]), type_)


def input_row(random: Random, size: int) -> bytes:
    """Any part of it may be read as any type."""
    row = b""
    while len(row) < size:
        type_ = Type(random.choice("iiif"), random.choice([16, 32, 32, 64]))
        for _ in range(64 // type_.bits):
            choices = [bits_for(random, type_), random.getrandbits(type_.bits)]
            if type_.is_float:
                choices += [quiet_nan(type_), float_bits(random.uniform(-300, 300), type_)]
            row += random.choice(choices).to_bytes(type_.bits // 8, "little")
    return row
