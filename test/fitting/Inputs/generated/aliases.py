"""Ways to get another value for memory that a block can already reach."""

from dataclasses import replace

from buffers import reinterpret_as, static_or_dynamic
from scope import Scope, call, signature
from values import MemRefType, Value, agreed, common_type, plus, times


def forget_shape(scope: Scope, source: Value) -> Value:
    unknown = (None,) * source.type.rank
    keeps_identity = not source.type.strides and scope.chance(0.5)
    type_ = MemRefType(unknown) if keeps_identity else MemRefType(unknown, unknown, None)
    if scope.chance(0.2):
        source = scope.cast(source, "memref<*xi32>")
    return scope.cast(source, type_)


def state_shape(scope: Scope, source: Value) -> Value:
    sizes = tuple(map(agreed, zip(*(view.sizes for view in source.runs), strict=True)))
    return scope.cast(source, replace(source.type, sizes=sizes))


def subview(scope: Scope, source: Value) -> Value:
    limits = [min(sizes) for sizes in zip(*(view.sizes for view in source.runs), strict=True)]
    if 0 in limits:
        return source
    starts = tuple(
        min(scope.random.choice([0, 0, 1, 1, limit // 2]), limit - 1) for limit in limits
    )
    steps = tuple(scope.random.choice([1, 1, 1, 2, 3]) for _ in limits)
    most = [len(range(*bounds)) for bounds in zip(starts, limits, steps, strict=True)]
    sizes = tuple(scope.random.choice([size] * 5 + [size - 1, size // 2, 1]) for size in most)
    texts, known = zip(
        *(static_or_dynamic(scope, it) for it in [starts, sizes, steps]), strict=True
    )

    offset, strides = source.type.offset, source.type.explicit_strides
    for start, stride in zip(known[0], strides, strict=True):
        offset = plus(offset, 0 if start == 0 else times(start, stride))
    type_ = MemRefType(known[1], tuple(map(times, known[2], strides)), offset)
    views = tuple(
        replace(
            view,
            sizes=sizes,
            strides=tuple(map(times, steps, view.strides)),
            offset=view.offset + sum(map(times, starts, view.strides)),
        )
        for view in source.runs
    )
    name = scope.op(f"memref.subview {source}{' '.join(texts)} : {source.type} to {type_}")
    return Value(name, type_, views)


def reinterpret(scope: Scope, source: Value) -> Value:
    """The offset counts from the base pointer, so the result may lie outside the source."""
    capacity = min(view.capacity for view in source.runs)
    if capacity < 4:
        return source
    start, rows = scope.random.choice([0, 0, 1]), scope.random.choice([2, 3])
    size, columns = capacity - start, (capacity - start) // rows
    offset, sizes, strides = scope.random.choice(
        [
            (start, (size,), (1,)),
            (capacity - 1, (size,), (-1,)),
            (start, (rows, columns), (columns, 1)),
            (start, (rows, columns), (1, rows)),
        ]
    )
    layout = replace(source.runs[0], offset=offset, sizes=sizes, strides=strides, capacity=capacity)
    if scope.chance(0.3):
        results, rank = scope.name(), source.type.rank
        types = ", ".join(["memref<i32>"] + ["index"] * (1 + 2 * rank))
        operation = f"memref.extract_strided_metadata {source.typed} -> {types}"
        scope.emit(f"{results}:{2 + 2 * rank} = {operation}")
        source = Value(f"{results}#0", "memref<i32>", source.runs)
    return reinterpret_as(scope, source, layout)


def expand(scope: Scope, source: Value) -> Value:
    columns = scope.random.choice([1, 2, 2, 3, 4])
    if source.type.rank != 1 or any(view.count % columns for view in source.runs):
        return source
    (size,), strides = source.type.sizes, source.type.strides
    static_rows = None if size is None else size // columns
    rows = static_rows
    if rows is None:
        rows = scope.arith("divui", scope.count(source), scope.constant(columns))
    is_identity = not strides or (strides, source.type.offset) == ((1,), 0)
    strides = None if is_identity else (times(strides[0], columns), strides[0])
    type_ = replace(source.type, sizes=(static_rows, columns), strides=strides)
    views = tuple(
        replace(
            it, sizes=(it.count // columns, columns), strides=(it.strides[0] * columns, *it.strides)
        )
        for it in source.runs
    )
    shape = f"[[0, 1]] output_shape [{rows}, {columns}]"
    name = scope.op(f"memref.expand_shape {source} {shape} : {source.type} into {type_}")
    return Value(name, type_, views)


def collapse(scope: Scope, source: Value) -> Value:
    if source.type.rank != 2 or source.type.strides:
        return source
    type_ = MemRefType((times(*source.type.sizes),))
    views = tuple(replace(it, sizes=(it.count,), strides=(1,)) for it in source.runs)
    name = scope.op(f"memref.collapse_shape {source} [[0, 1]] : {source.type} into {type_}")
    return Value(name, type_, views)


def transpose(scope: Scope, source: Value) -> Value:
    # MLIR takes the stride of an empty row to be dynamic.
    if source.type.rank != 2 or 0 in source.type.sizes:
        return source
    sizes, strides = source.type.sizes, source.type.explicit_strides
    type_ = MemRefType(sizes[::-1], strides[::-1], source.type.offset)
    views = tuple(replace(it, sizes=it.sizes[::-1], strides=it.strides[::-1]) for it in source.runs)
    name = scope.op(f"memref.transpose {source} (i, j) -> (j, i) : {source.type} to {type_}")
    return Value(name, type_, views)


def condition(scope: Scope) -> Value:
    """One that may differ between the runs of the block."""
    tested = scope.random.choice([*scope.scalars, scope.number(1, hidden=0.8)])
    bound, predicate = scope.random.choice(tested.runs), scope.random.choice(["eq", "ne"])
    name = scope.compare(predicate, tested, scope.constant(bound, tested.type), tested.type)
    return Value(name, "i1", tuple((run == bound) == (predicate == "eq") for run in tested.runs))


def partner(scope: Scope, buffer: Value) -> Value:
    """A buffer that can take this one's place."""
    rank, is_on_host = buffer.type.rank, buffer.is_on_host
    others = [it for it in scope.buffers if it.type.rank == rank and it.is_on_host == is_on_host]
    return scope.random.choice(others or [buffer])


def with_common_type(scope: Scope, buffers: list[Value]) -> list[Value]:
    type_ = common_type([buffer.type for buffer in buffers])
    return [scope.cast(buffer, type_) for buffer in buffers]


def choose(scope: Scope, source: Value) -> Value:
    """This buffer or another, by `arith.select`, `scf.if` or a function's branches."""
    first, second = with_common_type(scope, [source, partner(scope, source)])
    test, type_, way = condition(scope), first.type, scope.random.randrange(3)
    if way == 0:
        name = scope.op(f"arith.select {test}, {first}, {second} : {type_}")
    elif way == 1:
        arms = [f"{{ scf.yield {it.typed} }}" for it in [first, second]]
        name = scope.op(f"scf.if {test} -> {type_} {arms[0]} else {arms[1]}")
    else:
        body, parameters = scope.callee([[test, first, second]])
        arms = [f"^end({it.typed})" for it in parameters[1:]]
        body.emit(f"cf.cond_br {parameters[0]}, {arms[0]}, {arms[1]}")
        body.emit(f"^end(%chosen: {type_}):")
        body.emit(f"return %chosen : {type_}")
        symbol = scope.module.symbol("choose")
        head = f"func.func private {symbol}({signature(parameters)}) -> {type_}"
        scope.module.definitions.append(body.as_definition(head))
        name = scope.op(call(symbol, [test, first, second], type_))
    runs = zip(test.runs, first.runs, second.runs, strict=True)
    return Value(name, type_, tuple(one if holds else other for holds, one, other in runs))


def through_memory(scope: Scope, source: Value) -> Value:
    """Stores the memref in a slot that held another, and loads it again."""
    stale, source = with_common_type(scope, [partner(scope, source), source])
    slot = scope.op(f"memref.alloca() : memref<{source.type}>")
    for buffer in [stale, source]:
        scope.emit(f"memref.store {buffer}, {slot}[] : memref<{source.type}>")
    return replace(source, name=scope.op(f"memref.load {slot}[] : memref<{source.type}>"))


def alias_of(scope: Scope, source: Value) -> Value:
    ways = [subview] * 4 + [reinterpret, choose, forget_shape] * 2
    ways += [state_shape, expand, expand, collapse, collapse, transpose, transpose, through_memory]
    for _ in range(8):
        alias = scope.random.choice(ways)(scope, source)
        if alias is not source:
            return alias
    return source


def add_alias(scope: Scope) -> None:
    scope.buffers.append(alias_of(scope, scope.random.choice(scope.buffers)))


def pick_buffers(scope: Scope, count: int) -> list[Value]:
    """Operands that are often from different allocations, and often not."""
    weights = [1 + min(8, *(view.count for view in it.runs)) for it in scope.buffers]
    picked = scope.random.choices(scope.buffers, weights)
    wants_alias = scope.chance(0.5)
    while len(picked) < count:
        taken = {allocation for buffer in picked for allocation in buffer.allocations}
        apart = [it for it in scope.buffers if not it.allocations & taken]
        related = [it for it in scope.buffers if it.allocations & taken and it not in picked]
        if apart and not wants_alias:
            picked.append(scope.random.choice(apart))
        elif related and scope.chance(0.5):
            picked.append(scope.random.choice(related))
        else:
            picked.append(alias_of(scope, scope.random.choice(picked)))
        wants_alias = scope.chance(0.2)
    return picked
