"""Reads the launches that a test describes in its comments.

    BUFFER: context = in+16, 3      A buffer's first bytes, for every launch
    LAUNCH: kernel(out, context, f32:0.5) items=4 groups=2 lds=64
    EXPECT: out = 1, 2, i64:-1      A buffer's first bytes after the launch above

A name is the address of a buffer of seeded random bytes, and a bare number is an i32. Each value
is aligned to its size; `align:N` pads further. `lds` is the kernel's own dynamic LDS, in bytes.
`wave` is how many work-items run in lock step.
Buffers whose names start with `_` are not compared: they may hold addresses of LDS or scratch.
"""

import random
import re
import struct
from dataclasses import dataclass, field

BUFFER_BYTES = 1024
INTEGER_BYTES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8}
FLOAT_FORMATS = {"f32": "<f", "f64": "<d"}


@dataclass
class Launch:
    kernel: str
    arguments: str
    items: int = 4
    groups: int = 1
    lds: int = 0
    wave: int = 1
    contents: dict[str, str] = field(default_factory=dict)
    expected: dict[str, str] = field(default_factory=dict)


def read_launches(text: str) -> list[Launch]:
    contents = dict(re.findall(r"BUFFER: (\w+) = (.*)", text))
    launches: list[Launch] = []
    for keyword, rest in re.findall(r"\b(LAUNCH|EXPECT): (.*)", text):
        if keyword == "EXPECT":
            name, values = rest.split(" = ")
            launches[-1].expected[name] = values
        else:
            kernel, arguments, settings = re.fullmatch(r"(\w+)\((.*)\)(.*)", rest).groups()
            sizes = {key: int(value) for key, value in re.findall(r"(\w+)=(\d+)", settings)}
            launches.append(Launch(kernel, arguments, contents=contents, **sizes))
    return launches


class Buffers:
    """The buffers that one launch can reach, with gaps between them from `start` on."""

    def __init__(self, launch: Launch, start: int) -> None:
        self.launch, self.start = launch, start
        self.addresses: dict[str, int] = {}
        self.initial: dict[str, bytes] = {}
        self.kernarg = self.pack(launch.arguments)

    def address(self, name: str) -> int:
        if name not in self.addresses:
            self.addresses[name] = self.start + 2 * BUFFER_BYTES * len(self.addresses)
            given = self.pack(self.launch.contents.get(name, ""))
            self.initial[name] = given + random.Random(name).randbytes(BUFFER_BYTES - len(given))
        return self.addresses[name]

    def pack(self, values: str) -> bytes:
        packed = b""
        for value in values.replace(",", " ").split():
            kind, _, text = value.rpartition(":")
            data = b"" if kind == "align" else self.encode(kind, text)
            packed += bytes(-len(packed) % (len(data) or int(text))) + data
        return packed

    def encode(self, kind: str, text: str) -> bytes:
        if kind in FLOAT_FORMATS:
            return struct.pack(FLOAT_FORMATS[kind], float(text))
        if pointer := re.fullmatch(r"([a-z_]\w*)(\+\d+)?", text):
            return struct.pack("<Q", self.address(pointer[1]) + int(pointer[2] or 0))
        size = INTEGER_BYTES[kind or "i32"]
        return (int(text, 0) % (1 << 8 * size)).to_bytes(size, "little")
