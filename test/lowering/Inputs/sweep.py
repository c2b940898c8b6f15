"""Compiles a kernel for each operation and type of operations.txt. Unknown flags go to mlir-hsaco.

Many kernels go in one module. If that fails, halves of it are tried, to name the kernels at fault.
"""

import argparse
import itertools
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

BATCH = 256
GROUPS = {
    "ints": "i1 i4 i8 i24 i32 i64 i128 vector<i32> vector<3xi16> vector<2x2xi32>",
    "floats": "f16 bf16 f32 f64 vector<f32> vector<3xf16> vector<2xbf16> vector<2x2xf32>",
    "small": "f8E4M3FN f8E5M2 f8E4M3FNUZ f8E5M2FNUZ f8E4M3 f8E3M4 f8E4M3B11FNUZ f8E8M0FNU "
    "f6E2M3FN f6E3M2FN f4E2M1FN vector<f8E5M2> vector<3xf8E4M3FN> vector<2x2xf8E4M3FNUZ>",
    "complex": "complex<f16> complex<bf16> complex<f32> complex<f64>",
    "vectors": "vector<f32> vector<4xf32> vector<2x3xf32> vector<2x1x3xf32>",
    "lanes": "i1 i8 i48 i64 i128 f16 bf16 f32 f64 f8E5M2 vector<1xf32> vector<3xf16> vector<5xi8> "
    "vector<4xi1> vector<2xf64>",
}
MATMUL = """indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
  affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]"""
SYMBOLS = """
memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]>
memref.global "private" constant @weights : memref<2xf8E4M3FN> = dense<[1.0, 2.0]>
func.func private @twice(%x: f32) -> f32 {
  %y = arith.addf %x, %x : f32
  return %y : f32
}
"""


def with_type(text: str, type_: str) -> str:
    vector = re.fullmatch(r"(vector<(?:\d+x)*)(.*)>", type_)
    start, element, end = (vector[1], vector[2], ">") if vector else ("", type_, "")
    text = re.sub(r"T:(\w+)", lambda other: start + other[1] + end, text.replace("MATMUL", MATMUL))
    return re.sub(r"(?<![A-Z])T(?![A-Z])", type_, text.replace("T:", element))


def alternatives(code: str) -> Iterator[str]:
    parts = re.split(r"{{(.*?)}}", code)
    choices = [part.split(",") if index % 2 else [part] for index, part in enumerate(parts)]
    return map("".join, itertools.product(*choices))


def kernel(operands: str, result: str, code: str) -> str:
    """Operands come from memory and the result goes there, so that nothing folds away."""
    parameters, lines = [], ["%i = gpu.thread_id x"]
    depth, types = 0, [""]
    for character in operands:
        depth += (character in "<([") - (character in ">)]" and not types[-1].endswith("-"))
        if character == "," and depth == 0:
            types.append("")
        else:
            types[-1] += character
    for name, type_ in zip("abcd", filter(None, map(str.strip, types)), strict=False):
        if type_.startswith("memref"):
            parameters.append(f"%{name}: {type_}")
        else:
            parameters.append(f"%in_{name}: memref<64x{type_}>")
            lines.append(f"%{name} = memref.load %in_{name}[%i] : memref<64x{type_}>")
    lines.append(code)
    if result:
        parameters.append(f"%out: memref<64x{result}>")
        lines.append(f"memref.store %r, %out[%i] : memref<64x{result}>")
    return f"({', '.join(parameters)}) kernel {{\n" + "\n".join(lines) + "\ngpu.return\n}\n"


def cases(file: str) -> Iterator[tuple[str, str]]:
    table = Path(__file__).with_name(file).read_text()
    for row in re.findall(r"^[^#\s].*(?:\n .*)*", table, re.M):
        names, *fields = (field.strip() for field in row.split("|"))
        for type_ in " ".join(GROUPS.get(name, name) for name in names.split()).split():
            operands, result, codes = (with_type(field, type_) for field in fields)
            for code in alternatives(codes):
                yield " ".join(code.split()), kernel(operands, result, code)


def failures(batch: list[tuple[str, str]], flags: list[str]) -> Iterator[str]:
    kernels = "".join(f"gpu.func @k{index}{text}" for index, (_, text) in enumerate(batch))
    source = f"gpu.module @sweep {{{SYMBOLS}{kernels}}}"
    command = ["mlir-hsaco", "-", "--quiet", "-o", "-", *flags]
    done = subprocess.run(command, input=source.encode(), capture_output=True)
    if done.returncode == 0:
        return
    if len(batch) == 1:
        errors = re.findall(r"error: (.*)", done.stderr.decode())
        yield f"{batch[0][0][:150]}\n    {errors[0][:200] if errors else done.returncode}"
        return
    yield from failures(batch[: len(batch) // 2], flags)
    yield from failures(batch[len(batch) // 2 :], flags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--table", default="operations.txt")
    parser.add_argument("--only", default="", help="a regular expression for the code")
    parser.add_argument("--every", type=int, default=1, help="take each Nth kernel")
    given, flags = parser.parse_known_args()
    chosen = [case for case in cases(given.table) if re.search(given.only, case[0])][:: given.every]
    failed = 0
    for start in range(0, len(chosen), BATCH):
        for failure in failures(chosen[start : start + BATCH], flags):
            print(failure, flush=True)
            failed += 1
    print(f"{len(chosen) - failed} of {len(chosen)} kernels compile")
    sys.exit(failed > 0 or not chosen)


if __name__ == "__main__":
    main()
