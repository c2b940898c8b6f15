"""Writes LLVM bitcode that names a producer, and whose module has a version that none has had."""

import sys

IDENTIFICATION_BLOCK, MODULE_BLOCK = 13, 8
END_BLOCK, ENTER_BLOCK, RECORD = 0, 1, 3
ID_WIDTH = 2


def fixed(value: int, width: int) -> str:
    return f"{value:0{width}b}"[::-1]


def variable(value: int, width: int) -> str:
    rest, chunk = divmod(value, 1 << width - 1)
    return fixed(chunk, width - 1) + ("1" + variable(rest, width) if rest else "0")


def aligned(bits: str) -> str:
    return bits + "0" * (-len(bits) % 32)


def block(number: int, operands: bytes) -> str:
    """It has one record, of code 1."""
    record = "".join(variable(it, 6) for it in [1, len(operands), *operands])
    body = aligned(fixed(RECORD, ID_WIDTH) + record + fixed(END_BLOCK, ID_WIDTH))
    head = aligned(fixed(ENTER_BLOCK, ID_WIDTH) + variable(number, 8) + variable(ID_WIDTH, 4))
    return head + fixed(len(body) // 32, 32) + body


bits = block(IDENTIFICATION_BLOCK, sys.argv[1].encode()) + block(MODULE_BLOCK, bytes([99]))
sys.stdout.buffer.write(b"BC\xc0\xde" + int(bits[::-1], 2).to_bytes(len(bits) // 8, "little"))
