"""MLIR's integer and float types, as plain Python. A value of one is its bits, as an int."""

import bisect
import math
import re
from dataclasses import dataclass

# Mantissa bits, bias, and what is not a number: the top exponent, the top code, -0, or nothing.
FLOATS = {
    "f64": (52, 1023, "ieee"),
    "f32": (23, 127, "ieee"),
    "bf16": (7, 127, "ieee"),
    "f16": (10, 15, "ieee"),
    "f8E5M2": (2, 15, "ieee"),
    "f8E4M3": (3, 7, "ieee"),
    "f8E3M4": (4, 3, "ieee"),
    "f8E4M3FN": (3, 7, "top"),
    "f8E5M2FNUZ": (2, 16, "zero"),
    "f8E4M3FNUZ": (3, 8, "zero"),
    "f8E4M3B11FNUZ": (3, 11, "zero"),
    "f6E3M2FN": (2, 3, "none"),
    "f6E2M3FN": (3, 1, "none"),
    "f4E2M1FN": (1, 1, "none"),
}


@dataclass(frozen=True)
class Type:
    """A scalar, or a vector that is taken as one run of bits."""

    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def bits(self) -> int:
        count, width = re.match(r"(?:vector<(\d+)x)?[a-z]+(\d+)", self.name).groups("1")
        return int(count) * int(width)

    @property
    def size(self) -> int:
        """Its bytes in a memref."""
        return 1 << (math.ceil(self.bits / 8) - 1).bit_length()

    @property
    def is_float(self) -> bool:
        return self.name in FLOATS

    def pack(self, codes: list[int]) -> bytes:
        return b"".join(self.wrap(code).to_bytes(self.size, "little") for code in codes)

    def unpack(self, data: bytes) -> list[int]:
        cells = (data[start : start + self.size] for start in range(0, len(data), self.size))
        return [self.wrap(int.from_bytes(cell, "little")) for cell in cells]

    def wrap(self, number: int) -> int:
        return number % (1 << self.bits)

    def signed(self, code: int) -> int:
        return code - (code >> (self.bits - 1) << self.bits)

    def same(self, one: int, other: int) -> bool:
        """All NaNs are alike."""
        if self.is_float and math.isnan(self.decode(one)):
            return math.isnan(self.decode(self.wrap(other)))
        return one == self.wrap(other)

    @property
    def largest(self) -> int:
        """The code of the largest finite float."""
        mantissa, _, specials = FLOATS[self.name]
        unusable = {"ieee": 1 << mantissa, "top": 1}.get(specials, 0)
        return (1 << (self.bits - 1)) - 1 - unusable

    def magnitude(self, code: int) -> float:
        """As if there were no limit to the exponent."""
        mantissa, bias, _ = FLOATS[self.name]
        exponent, fraction = divmod(code, 1 << mantissa)
        significand = fraction + (1 << mantissa if exponent else 0)
        return math.ldexp(significand, max(exponent, 1) - bias - mantissa)

    def decode(self, code: int) -> float:
        specials = FLOATS[self.name][2]
        is_negative, rest = divmod(code, 1 << (self.bits - 1))
        if specials == "zero" and is_negative and not rest:
            return math.nan
        if rest <= self.largest:
            return math.copysign(self.magnitude(rest), -is_negative)
        if specials == "ieee" and rest == self.largest + 1:
            return math.copysign(math.inf, -is_negative)
        return math.nan

    def encode(self, number: float, mode: str = "to_nearest_even") -> int:
        """Too large a number becomes an infinity, or else a NaN, or else the largest."""
        specials, sign = FLOATS[self.name][2], 1 << (self.bits - 1)
        overflow = self.largest + (specials != "none")
        if math.isnan(number):
            return overflow | (specials == "ieee") << (FLOATS[self.name][0] - 1)
        is_negative, size = math.copysign(1, number) < 0, abs(number)
        codes = range(self.largest + 1)
        code = bisect.bisect_right(codes, size, key=self.magnitude) - 1
        if math.isinf(size):
            code = overflow
        elif (below := self.magnitude(code)) != size:
            middle = (below + self.magnitude(code + 1)) / 2
            code += {
                "to_nearest_even": size > middle or (size == middle and code % 2),
                "to_nearest_away": size >= middle,
                "toward_zero": False,
                "upward": not is_negative,
                "downward": is_negative,
            }[mode]
        code = min(code, overflow)
        has_sign = is_negative and (code > 0 or specials != "zero")
        return code | sign * has_sign
