"""Kernels that divide by values that are the same for the whole launch."""

from kernel import Kernel
from scope import INTEGER_TYPES, Scope
from values import Value, wrapped

SIGNED = ["arith.divsi", "arith.remsi", "arith.floordivsi", "arith.ceildivsi"]
UNSIGNED = ["arith.divui", "arith.remui", "arith.ceildivui"]
SIGNED_INDEX = ["index.divs", "index.rems", "index.floordivs", "index.ceildivs"]
UNSIGNED_INDEX = ["index.divu", "index.remu", "index.ceildivu"]
# These need a positive divisor.
AFFINE = ["floordiv", "ceildiv", "mod", "delinearize"]
DIVIDENDS = 32


def hard_dividends(body: Scope, divisor: Value) -> list[int]:
    """A multiplier that is slightly off fails first next to the largest multiples."""
    bits = body.module.bits(divisor.type)
    half = 1 << bits - 1
    near_multiples = []
    for number in sorted(set(divisor.runs) - {0}):
        signed, unsigned = abs(number), number % (2 * half)
        multiples = [signed, -signed, (half - 1) // signed * signed, -(half // signed * signed)]
        multiples.append((2 * half - 1) // unsigned * unsigned)
        near_multiples += [multiple + step for multiple in multiples for step in [-1, 0, 1]]
    body.random.shuffle(near_multiples)
    numbers = [0, 1, -1, half - 1, half, half + 1, 2**31, 2**32 - 1, 2**32, *near_multiples]
    numbers += [body.random.getrandbits(bits) for _ in range(DIVIDENDS)]
    return [wrapped(number, bits) for number in numbers[:DIVIDENDS]]


def divide(body: Scope, operation: str, dividend: str, divisor: Value) -> list[str]:
    type_ = divisor.type
    if operation in SIGNED + SIGNED_INDEX and -1 in divisor.runs:
        # The most negative number has no quotient by -1. MLIR's floordivs overflows on the next.
        margin = 2 if operation == "index.floordivs" else 1
        lowest = body.constant(margin - 2 ** (body.module.bits(type_) - 1), type_)
        dividend = body.arith("maxsi", dividend, lowest, type_)
    if operation in UNSIGNED + UNSIGNED_INDEX and type_ == "index" and body.module.index_bits == 32:
        # A negative index is another unsigned number in 32 bits than in 64.
        dividend = body.arith("andi", dividend, body.constant(2**31 - 1))

    if operation == "delinearize":
        basis, results = [divisor.name] * (2 if max(divisor.runs) < 2**15 else 1), body.name()
        types = ", ".join(["index"] * (len(basis) + 1))
        split = f"affine.delinearize_index {dividend} into ({', '.join(basis)}) : {types}"
        body.emit(f"{results}:{len(basis) + 1} = {split}")
        return [f"{results}#{index}" for index in range(len(basis) + 1)]
    if operation in AFFINE:
        mapping = f"affine_map<(d0)[s0] -> (d0 {operation} s0)>"
        return [body.op(f"affine.apply {mapping}({dividend})[{divisor}]")]
    suffix = "" if operation.startswith("index.") else f" : {type_}"
    return [body.op(f"{operation} {dividend}, {divisor}{suffix}")]


def operations_for(body: Scope, divisor: Value) -> list[str]:
    if divisor.type != "index":
        return SIGNED + UNSIGNED
    operations, is_negative = SIGNED + SIGNED_INDEX, min(divisor.runs) < 0
    if not is_negative or body.module.index_bits == 64:
        operations += UNSIGNED + UNSIGNED_INDEX
    return operations if is_negative else operations + AFFINE * 2


def derived(body: Scope, scalar: Value) -> Value:
    """A divisor that the kernel works out from an argument."""
    type_ = body.random.choice(INTEGER_TYPES)
    bits = body.module.bits(type_)
    if type_ == "index" and any(wrapped(run, bits) != run for run in scalar.runs):
        return scalar
    name = body.convert(scalar, scalar.type, type_)
    name = body.arith("xori", name, body.constant(2, type_), type_)
    return Value(name, type_, tuple(wrapped(run, bits) ^ 2 for run in scalar.runs))


def mix_quotients(body: Scope, state: str, divisor: Value, row: str) -> str:
    type_, table_type = divisor.type, f"vector<{DIVIDENDS}xi64>"
    table = body.op(f"arith.constant dense<{hard_dividends(body, divisor)}> : {table_type}")
    entry = body.op(f"vector.extract {table}[{row}] : i64 from {table_type}")
    hard, small = body.convert(entry, "i64", type_), body.convert(row, "index", type_)

    def mix_all(state: str) -> str:
        for operation in body.random.sample(operations_for(body, divisor), 3):
            for result in divide(body, operation, small if body.chance(0.2) else hard, divisor):
                state = body.mix(state, result, type_)
        return state

    if 0 not in divisor.runs:
        return mix_all(state)
    result, is_usable = body.name(), body.compare("ne", divisor, body.constant(0, type_), type_)
    otherwise = f"}} else {{ scf.yield {state} : i32 }}"
    with body.region(f"{result} = scf.if {is_usable} -> i32", otherwise):
        body.emit(f"scf.yield {mix_all(state)} : i32")
    return result


def divisions(kernel: Kernel) -> None:
    body, results = kernel.body, kernel.buffers[0]
    divisors = [derived(body, it) if body.chance(0.25) else it for it in kernel.scalars]
    with kernel.in_parallel() as own, body.loop(body.constant(DIVIDENDS), own, kernel.count) as row:
        state = body.load(results, own)
        for divisor in divisors:
            state = mix_quotients(body, state, divisor, row)
        body.store(state, results, own)
