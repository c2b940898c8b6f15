"""Seeded cases of `gpu.subgroup_reduce` and `gpu.all_reduce`, with plain references."""

import functools
import math
import operator
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from case import I1, I32, Case, Column
from lane_cases import random_block, random_column
from number_types import Type

INTEGERS = [Type(name) for name in "i32 i1 i8 i16 i24 i64 i128".split()]
FLOATS = [Type(name) for name in "f32 f16 bf16 f64 f8E5M2".split()]
INTEGER_KINDS = "add mul minui minsi maxui maxsi and or xor".split()
FLOAT_KINDS = "add mul minnumf maxnumf minimumf maximumf".split()


def reduce(kind: str, type_: Type, codes: list[int]) -> int:
    choose = min if kind.startswith("min") else max
    if type_.is_float:
        numbers = [type_.decode(code) for code in codes]
        if kind in ("add", "mul"):
            return type_.encode(functools.reduce(getattr(operator, kind), numbers))
        known = [number for number in numbers if not math.isnan(number)]
        if not known or (len(known) < len(numbers) and not kind.endswith("numf")):
            return type_.encode(math.nan)
        return type_.encode(choose(known, key=lambda it: (it, math.copysign(1, it))))
    if kind[:3] in ("min", "max"):
        return choose(codes, key=type_.signed if kind.endswith("si") else None)
    return type_.wrap(functools.reduce(getattr(operator, f"__{kind}__"), codes))


def terms(random: Random, kind: str, type_: Type, count: int) -> Column:
    """Values whose result is exact in any order, and depends on few of them where it can."""
    if type_.is_float:
        usual, rare = {
            "add": ([random.choice([0.0, -0.0])], [1.0, -1.0, 2.0]),
            "mul": ([1.0, -1.0], [2.0, 0.5]),
            "minnumf": ([math.nan, 3.0], [-2.0, 1.0, math.inf]),
            "maxnumf": ([math.nan, -3.0], [2.0, -1.0, -math.inf]),
            "minimumf": ([0.0, 3.0], [-0.0, random.choice([math.nan, 0.0])]),
            "maximumf": ([-0.0, -3.0], [0.0, random.choice([math.nan, -0.0])]),
        }[kind]
        if kind == "add" and type_.bits > 16:
            usual = [1.0, 5.0, -3.0]
        usual, rare = ([type_.encode(number) for number in it] for it in (usual, rare))
    elif kind in ("and", "or"):
        usual = [-1 if kind == "and" else 0]
        rare = [usual[0] ^ 1 << bit for bit in range(type_.bits)]
    else:
        return Column(
            type_, [random.getrandbits(type_.bits) | (kind == "mul") for _ in range(count)]
        )
    codes = [random.choice(usual) for _ in range(count)]
    for item in [count - 1, *random.choices(range(count), k=3)]:
        codes[item] = random.choice(rare)
    return Column(type_, [type_.wrap(code) for code in codes])


def reduce_groups(kind: str, values: Column, keys: list[object]) -> Column:
    """Work-items with the same key reduce together."""
    groups = defaultdict(list)
    for key, code in zip(keys, values.codes, strict=True):
        groups[key].append(code)
    results = {key: reduce(kind, values.type, codes) for key, codes in groups.items()}
    return Column(values.type, [results[key] for key in keys])


def subgroup_reduce(random: Random, wave: int, kind: str, type_: Type) -> Case:
    block, size, stride, cluster = random_block(random, wave), wave, 1, ""
    if random.random() < 0.6:
        size = 1 << random.randint(1, wave.bit_length() - 1)
        stride = 1 << random.randrange((wave // size).bit_length())
        cluster = f"cluster(size = {size}, stride = {stride})"
    count = math.prod(block)
    values, sides = terms(random, kind, type_, count), random_column(random, I1, count)
    operation = f"gpu.subgroup_reduce {kind} %x {cluster} : ({type_}) -> {type_}"
    branch = f"{{ %part = {operation}\nscf.yield %part : {type_} }}"
    code = f"%whole = {operation}\n%half = scf.if %side -> {type_} {branch} else {branch}"
    clusters = [(item // (size * stride), item % stride) for item in range(count)]
    results = {
        "whole": reduce_groups(kind, values, clusters),
        "half": reduce_groups(kind, values, list(zip(clusters, sides.codes, strict=True))),
    }
    inputs = {"x": values, "side": sides}
    return Case(f"{operation} in {block}", block, code, inputs, results, random.random() < 0.5)


def all_reduce(random: Random, wave: int, kind: str, type_: Type) -> Case:
    block = random_block(random, wave)
    values = terms(random, kind, type_, math.prod(block))
    flag = random.choice(["uniform", ""])
    code = f"%all = gpu.all_reduce {kind} %x {flag} {{}} : ({type_}) -> {type_}"
    results = {"all": reduce_groups(kind, values, [0] * len(values.codes))}
    return Case(f"{code} in {block}", block, code, {"x": values}, results, random.random() < 0.5)


def in_a_loop(random: Random, block: tuple[int, int, int], states_block: bool) -> Case:
    """Each round uses the same LDS as the last."""
    values = random_column(random, I32, math.prod(block))
    code = """
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %last = scf.for %round = %zero to %rounds step %one iter_args(%old = %x) -> i32 : i32 {
          %sum = gpu.all_reduce add %old uniform {} : (i32) -> i32
          %new = arith.xori %sum, %x : i32
          scf.yield %new : i32
        }"""
    codes = values.codes
    for _ in range(3):
        total = sum(codes)
        codes = [total ^ code for code in values.codes]
    inputs = {"x": values, "rounds": Column(I32, [3] * len(codes))}
    label, results = f"all_reduce in a loop in {block}", {"last": Column(I32, codes)}
    return Case(label, block, code, inputs, results, states_block)


def with_a_region(random: Random, block: tuple[int, int, int]) -> Case:
    """The first value that is not 0, by a region that has branches and does not commute."""
    count = math.prod(block)
    codes = [random.choice([0, 0, item + 1]) for item in range(count - 1)] + [count]
    code = """
        %first = gpu.all_reduce %x uniform {
        ^bb0(%left: i32, %right: i32):
          %zero = arith.constant 0 : i32
          %is_zero = arith.cmpi eq, %left, %zero : i32
          cf.cond_br %is_zero, ^later, ^earlier
        ^earlier:
          gpu.yield %left : i32
        ^later:
          gpu.yield %right : i32
        } : (i32) -> i32"""
    results = {"first": Column(I32, [next(filter(None, codes))] * count)}
    return Case(
        f"all_reduce with a region in {block}", block, code, {"x": Column(I32, codes)}, results
    )


def of_vectors(random: Random, wave: int) -> Case:
    values = random_column(random, Type("vector<5xi8>"), wave - 3)
    sums = [sum(code >> shift & 255 for code in values.codes) for shift in range(0, 40, 8)]
    total = int.from_bytes(bytes(it & 255 for it in sums), "little")
    code = "%sum = gpu.subgroup_reduce add %x : (vector<5xi8>) -> vector<5xi8>"
    results = {"sum": Column(values.type, [total] * (wave - 3))}
    return Case(code, (wave - 3, 1, 1), code, {"x": values}, results)


def reductions(random: Random, wave: int) -> Iterator[Case]:
    for kinds, types in [(INTEGER_KINDS, INTEGERS), (FLOAT_KINDS, FLOATS)]:
        for kind in kinds:
            yield subgroup_reduce(random, wave, kind, random.choice(types))
            yield all_reduce(random, wave, kind, random.choice(types))
    yield in_a_loop(random, (192, 1, 1), states_block=True)
    yield in_a_loop(random, random_block(random, wave), states_block=False)
    yield with_a_region(random, random_block(random, wave))
    yield of_vectors(random, wave)
