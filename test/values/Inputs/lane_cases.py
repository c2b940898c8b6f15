"""Seeded cases of the operations that move values between lanes, with plain references."""

import math
from collections.abc import Iterator
from random import Random

from case import I1, I32, Case, Column
from number_types import Type

MOVED_TYPES = [
    Type(name)
    for name in "i32 i1 i8 i48 i64 i128 f16 bf16 f32 f64 f8E5M2 vector<3xf16> vector<5xi8> "
    "vector<2xf64> vector<1xi32> vector<8xi4>".split()
]


def random_block(random: Random, wave: int) -> tuple[int, int, int]:
    """Whole and partial waves, in one to three dimensions."""
    return random.choice(
        [
            (random.randint(1, wave), 1, 1),
            (wave * random.randint(1, 4), 1, 1),
            (random.randint(wave, 5 * wave), 1, 1),
            (random.randint(1, 19), random.randint(2, 7), random.randint(1, 3)),
            random.choice([(16, 4, 3), (1024, 1, 1), (31, 11, 3), (wave + 1, 1, 1)]),
        ]
    )


def random_column(random: Random, type_: Type, count: int) -> Column:
    return Column(type_, [random.getrandbits(type_.bits) for _ in range(count)])


def shuffle_source(mode: str, lane: int, offset: int, width: int) -> int | None:
    source = {"xor": lane ^ offset, "up": lane - offset, "down": lane + offset, "idx": offset}[mode]
    start = lane - lane % width if width.bit_count() == 1 else 0
    segment = range(start, start + width)
    return source if lane in segment and source in segment else None


def shuffle(random: Random, wave: int, mode: str, width: int, distance: int | None = None) -> Case:
    """The offset is `distance`, or else each lane's own."""
    type_, count = random.choice(MOVED_TYPES), random.choice([min(width, wave), wave, wave + width])
    values = random_column(random, type_, count)
    inputs, code = {"x": values}, ""
    if distance is None:
        offsets = [random.randint(-2, random.choice([3, width, 2 * wave])) for _ in range(count)]
        inputs["offset"] = Column(I32, offsets)
    else:
        offsets = [distance] * count
        code += f"%offset = arith.constant {distance} : i32\n"
    if distance is None and random.random() < 0.5:
        inputs["width"] = Column(I32, [width] * count)
    else:
        code += f"%width = arith.constant {width} : i32\n"
    code += f"%got, %valid = gpu.shuffle {mode} %x, %offset, %width : {type_}"

    got, valid = Column(type_, []), Column(I1, [])
    for item, offset in enumerate(offsets):
        source = shuffle_source(mode, item % wave, offset, min(width, wave))
        sender = None if source is None else item - item % wave + source
        got.codes.append(None if sender is None or sender >= count else values.codes[sender])
        valid.codes.append(source is not None)
    label = f"shuffle {mode} of {type_} by {distance} in {width}"
    return Case(label, (count, 1, 1), code, inputs, {"got": got, "valid": valid})


def shuffles(random: Random, wave: int) -> Iterator[Case]:
    """Each mode at each width, in one kernel that reads the width, and then constant ones."""
    for mode in ["xor", "up", "down", "idx"]:
        yield every_width(random, wave, mode)
        for width in [wave, 2 * wave, 1 << random.randint(0, 5), random.randint(1, wave)]:
            yield shuffle(
                random, wave, mode, width, random.choice([None, random.randint(0, width)])
            )
    for distance in [1, 16, 21, 32]:
        yield shuffle(random, wave, "xor", 64, distance)


def every_width(random: Random, wave: int, mode: str) -> Case:
    """A loop over the widths, which hashes what each gives."""
    values = random_column(random, I32, wave)
    offsets = Column(I32, [random.randint(-2, random.choice([4, wave])) for _ in range(wave)])
    code = f"""
        %one = arith.constant 1 : i32
        %end = arith.constant {wave + 1} : i32
        %factor = arith.constant 31 : i32
        %hash = scf.for %width = %one to %end step %one iter_args(%old = %one) -> i32 : i32 {{
          %got, %valid = gpu.shuffle {mode} %x, %offset, %width : i32
          %term = arith.select %valid, %got, %one : i32
          %scaled = arith.muli %old, %factor : i32
          %new = arith.addi %scaled, %term : i32
          scf.yield %new : i32
        }}"""
    hashes = [1] * wave
    for width in range(1, wave + 1):
        for lane, offset in enumerate(offsets.codes):
            source = shuffle_source(mode, lane, offset, width)
            hashes[lane] = hashes[lane] * 31 + (1 if source is None else values.codes[source])
    inputs, results = {"x": values, "offset": offsets}, {"hash": Column(I32, hashes)}
    return Case(f"shuffle {mode} at every width", (wave, 1, 1), code, inputs, results)


def rotations(random: Random, wave: int) -> Iterator[Case]:
    for width in [1, 8, 32, wave]:
        type_, offset = random.choice(MOVED_TYPES), random.randrange(width)
        values, items = random_column(random, type_, 2 * wave), range(2 * wave)
        got = [values.codes[item - item % width + (item + offset) % width] for item in items]
        valid = [item % wave < width for item in items]
        code = f"%got, %valid = gpu.rotate %x, {offset}, {width} : {type_}"
        results = {"got": Column(type_, got), "valid": Column(I1, valid)}
        yield Case(code, (2 * wave, 1, 1), code, {"x": values}, results)


def broadcasts(random: Random, wave: int) -> Iterator[Case]:
    """Both branches have the same code, and each has its own first lane."""
    for type_ in random.sample(MOVED_TYPES, 3):
        values, sides = random_column(random, type_, wave), random_column(random, I1, wave)
        lane = random.randrange(wave)
        branch = f"""{{
          %first = gpu.subgroup_broadcast %x, first_active_lane : {type_}
          scf.yield %first : {type_}
        }}"""
        code = f"""
            %lane = arith.constant {lane} : i32
            %chosen = gpu.subgroup_broadcast %x, specific_lane %lane : {type_}
            %leader = scf.if %side -> {type_} {branch} else {branch}"""
        leaders = [values.codes[sides.codes.index(side)] for side in sides.codes]
        chosen = Column(type_, [values.codes[lane]] * wave)
        results = {"chosen": chosen, "leader": Column(type_, leaders)}
        yield Case(
            f"broadcast of {type_}", (wave, 1, 1), code, {"x": values, "side": sides}, results
        )


def wave_numbers(random: Random, wave: int) -> Iterator[Case]:
    code = """
        %id = gpu.subgroup_id : index
        %all = gpu.num_subgroups : index
        %number = arith.index_cast %id : index to i32
        %count = arith.index_cast %all : index to i32"""
    for states_block in [False, False, True, True]:
        block = random_block(random, wave)
        items = range(math.prod(block))
        results = {
            "number": Column(I32, [item // wave for item in items]),
            "count": Column(I32, [math.ceil(len(items) / wave) for _ in items]),
        }
        yield Case(f"waves of {block}", block, code, {}, results, states_block)


def single_lane(random: Random, wave: int) -> Iterator[Case]:
    """Lane 0 of each 8 reverses their values, and adds them up."""
    values, items = random_column(random, I32, wave), range(wave)
    code = """
        %eight = arith.constant 8 : index
        %lane = arith.remui %me, %eight : index
        %part = vector.broadcast %x : i32 to vector<1xi32>
        %own, %sum = gpu.warp_execute_on_lane_0(%lane)[8] args(%part : vector<1xi32>)
            -> (vector<1xi32>, i32) {
        ^bb0(%all: vector<8xi32>):
          %turned = vector.shuffle %all, %all [7, 6, 5, 4, 3, 2, 1, 0]
            : vector<8xi32>, vector<8xi32>
          %total = vector.reduction <add>, %all : vector<8xi32> into i32
          gpu.yield %turned, %total : vector<8xi32>, i32
        }"""
    results = {
        "own": Column(Type("vector<1xi32>"), [values.codes[item ^ 7] for item in items]),
        "sum": Column(I32, [sum(values.codes[item & -8 :][:8]) for item in items]),
    }
    yield Case("warp_execute_on_lane_0", (wave, 1, 1), code, {"x": values}, results)


def moves(random: Random, wave: int) -> Iterator[Case]:
    for family in [shuffles, rotations, broadcasts, wave_numbers, single_lane]:
        yield from family(random, wave)
