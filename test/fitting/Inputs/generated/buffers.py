"""Steps of host code that allocate, read, write, copy and free buffers."""

from contextlib import nullcontext
from dataclasses import replace

from scope import Scope, call, signature
from values import MemRefType, Value, View, agreed, are_disjoint, row_major

SIZES = [0, 1, 2, 5, 8, 8, 12, 12, 16, 16, 24, 24, 33, 48]
# Element counts at which a signed or unsigned 32-bit index or byte offset overflows.
EDGES = [2**29, 2**30, 2**31, 2**31, 2**32, 2**32]


def new_memref(scope: Scope, operation: str, sizes: list[Value], is_on_host: bool = True) -> Value:
    static = [agreed(size.runs) if scope.chance(0.5) else None for size in sizes]
    dynamic = [size.name for size, known in zip(sizes, static, strict=True) if known is None]
    type_, allocation = MemRefType(tuple(static)), next(scope.module.numbers)
    views = []
    for shape in zip(*(size.runs for size in sizes), strict=True):
        view = View(allocation, is_on_host, 0, shape, row_major(shape))
        views.append(replace(view, capacity=view.count))
    return Value(scope.op(f"{operation}({', '.join(dynamic)}) : {type_}"), type_, tuple(views))


def shape_of(scope: Scope, buffer: Value) -> list[Value]:
    return [
        Value(name, "index", tuple(view.sizes[axis] for view in buffer.runs))
        for axis, name in enumerate(scope.dimensions(buffer))
    ]


def random_shape(scope: Scope) -> list[Value]:
    if scope.chance(0.25):
        return [scope.number(scope.random.choice([0, 1, 2, 3, 3, 4, 4, 6, 7])) for _ in range(2)]
    small = [it for it in scope.scalars if it.type == "index" and set(it.runs) <= set(range(49))]
    if small and scope.chance(0.4):
        return [scope.random.choice(small)]
    return [scope.number(scope.random.choice(SIZES))]


def fill(scope: Scope, buffer: Value) -> None:
    seed = scope.constant(scope.random.getrandbits(31), "i32")
    with scope.loop(scope.count(buffer)) as position:
        scope.store(scope.mix(seed, scope.convert(position, "index", "i32")), buffer, position)


def fill_in_function(scope: Scope, buffer: Value) -> None:
    (body, parameters), symbol = scope.callee([[buffer]]), scope.module.symbol("fill")
    fill(body, parameters[0])
    body.emit("return")
    head = f"func.func private {symbol}({signature(parameters)})"
    scope.module.definitions.append(body.as_definition(head))
    scope.emit(call(symbol, [buffer]))


def read(scope: Scope, buffer: Value) -> None:
    """Adds all the elements to the checksum."""
    if buffer.is_on_host:
        with scope.loop(scope.count(buffer)) as position:
            scope.add_to_checksum(scope.load(buffer, position))
        return
    staging = new_memref(scope, "memref.alloc", shape_of(scope, buffer))
    memcpy(scope, staging, buffer)
    read(scope, staging)
    scope.emit(f"memref.dealloc {staging.typed}")


def memcpy(scope: Scope, to: Value, source: Value) -> None:
    scope.emit(f"{scope.gpu_head('memcpy')} {to}, {source} : {to.type}, {source.type}")


def memset(scope: Scope, buffer: Value, number: int | None = None) -> None:
    value = scope.number(scope.random.getrandbits(31) if number is None else number, "i32")
    scope.emit(f"{scope.gpu_head('memset')} {buffer}, {value} : {buffer.type}, i32")


def upload(scope: Scope, buffer: Value) -> None:
    """Copies from host memory that is then at once overwritten, freed or out of scope."""
    on_stack = scope.chance(0.5)
    with scope.region("memref.alloca_scope") if on_stack else nullcontext():
        operation = "memref.alloca" if on_stack else "memref.alloc"
        staging = new_memref(scope, operation, shape_of(scope, buffer))
        # The body of an alloca_scope must stay one block, so its loops are in a function.
        fill_in_function(scope, staging)
        memcpy(scope, buffer, staging)
        if scope.chance(0.3):
            fill_in_function(scope, staging)
    if not on_stack:
        scope.emit(f"memref.dealloc {staging.typed}")


def own(scope: Scope, buffers: list[Value], release: list[str]) -> None:
    """Initialises views of a new allocation. `release` frees it, perhaps after a last read."""
    for buffer in buffers:
        if buffer.is_on_host and (buffer.type.strides or scope.chance(0.7)):
            fill(scope, buffer)
        else:
            scope.random.choice([memset, upload])(scope, buffer)

    def read_and_release() -> None:
        # A read makes the host wait, so that the release would never have to.
        if scope.depth == 0 or scope.chance(0.6):
            for buffer in buffers:
                read(scope, buffer)
        for line in release:
            scope.emit(line)

    scope.buffers += buffers
    scope.releases[buffers[0].runs[0].allocation] = read_and_release


def register(scope: Scope, buffer: Value) -> str:
    """Returns the operation that undoes it."""
    unranked = scope.cast(buffer, "memref<*xi32>")
    scope.emit(f"gpu.host_register {unranked.typed}")
    return f"gpu.host_unregister {unranked.typed}"


def allocate_shared(scope: Scope) -> None:
    buffer = new_memref(scope, "gpu.alloc host_shared", random_shape(scope))
    own(scope, [buffer], [f"gpu.dealloc {buffer.typed}"])


def allocate_on_device(scope: Scope) -> None:
    buffer = new_memref(scope, "gpu.alloc", random_shape(scope), is_on_host=False)
    own(scope, [buffer], [f"gpu.dealloc {buffer.typed}"])


def allocate_on_heap(scope: Scope) -> None:
    buffer = new_memref(scope, "memref.alloc", random_shape(scope))
    own(scope, [buffer], [register(scope, buffer), f"memref.dealloc {buffer.typed}"])


def allocate_on_stack(scope: Scope) -> None:
    buffer = new_memref(scope, "memref.alloca", random_shape(scope))
    unregister = register(scope, buffer)
    # Many programs never unregister. Then only the return ends the buffer's life.
    own(scope, [buffer], [unregister] if scope.chance(0.5) else [])


def allocate_global(scope: Scope) -> None:
    """Two values for one global, the second perhaps from a function."""
    size, symbol = scope.random.choice(SIZES[1:]), scope.module.symbol("global")
    type_ = MemRefType((size,))
    views = (View(next(scope.module.numbers), True, size, (size,), (1,)),) * scope.run_count
    get = f"memref.get_global {symbol} : {type_}"
    scope.module.definitions.append(f'memref.global "private" {symbol} : {type_} = dense<0>')
    first = Value(scope.op(get), type_, views)
    if scope.chance(0.5):
        body, getter = Scope(scope.module, scope.random), scope.module.symbol("get")
        body.emit(f"return {body.op(get)} : {type_}")
        scope.module.definitions.append(
            body.as_definition(f"func.func private {getter}() -> {type_}")
        )
        get = call(getter, [], type_)
    own(scope, [first], [register(scope, first)])
    scope.buffers.append(Value(scope.op(get), type_, views))


def allocate_in_function(scope: Scope) -> None:
    """Two buffers from one `gpu.alloc`."""
    sizes = [scope.number(scope.random.choice(SIZES)) for _ in range(2)]
    body, parameters = scope.callee([[size] for size in sizes])
    made, symbol = new_memref(body, "gpu.alloc host_shared", parameters), scope.module.symbol("new")
    body.emit(f"return {made.typed}")
    head = f"func.func private {symbol}({signature(parameters)}) -> {made.type}"
    scope.module.definitions.append(body.as_definition(head))
    for size, view in zip(sizes, [made.runs[0], made.runs[-1]], strict=True):
        views = (replace(view, allocation=next(scope.module.numbers)),) * scope.run_count
        buffer = Value(scope.op(call(symbol, [size], made.type)), made.type, views)
        own(scope, [buffer], [f"gpu.dealloc {buffer.typed}"])


def allocate_bytes(scope: Scope) -> None:
    """Two `memref.view`s of one allocation, which may overlap."""
    size, allocation = scope.random.choice(SIZES[2:]), next(scope.module.numbers)
    bytes_type, type_ = f"memref<{8 * size}xi8>", MemRefType((size,))
    whole, buffers = scope.op(f"gpu.alloc host_shared () : {bytes_type}"), []
    for base in [0, scope.random.choice([0, 1, size - 1, size])]:
        name = scope.op(
            f"memref.view {whole}[{scope.number(4 * base)}][] : {bytes_type} to {type_}"
        )
        view = View(allocation, True, size, (size,), (1,), base=base)
        buffers.append(Value(name, type_, (view,) * scope.run_count))
    own(scope, buffers, [f"gpu.dealloc {whole} : {bytes_type}"])


def allocate_sparse(scope: Scope) -> None:
    """A few elements of a huge allocation, the last of which is at the edge of 32 bits."""
    last = scope.random.choice(EDGES) + scope.random.choice([-2, -1, 0, 1, 5])
    last, size = min(last, 2 ** (scope.module.index_bits - 1) - 1), scope.random.choice([2, 3, 8])
    stride = scope.random.choice([1, last // (size - 1), last // (size - 1), last // 16])
    offset = last - stride * (size - 1)
    if scope.chance(0.25):
        offset, stride = last, -stride
    whole = new_memref(scope, "gpu.alloc host_shared", [scope.number(last + 1)])
    view = replace(whole.runs[0], capacity=0, sizes=(size,), strides=(stride,), offset=offset)
    own(scope, [reinterpret_as(scope, whole, view)], [f"gpu.dealloc {whole.typed}"])


def static_or_dynamic(scope: Scope, numbers: tuple[int, ...]) -> tuple[str, tuple[int | None, ...]]:
    """A list of an operation's operands, and what a type can say of them."""
    known = tuple(number if scope.chance(0.5) else None for number in numbers)
    pairs = zip(numbers, known, strict=True)
    operands = [scope.number(number, hidden=0.6) if it is None else it for number, it in pairs]
    return f"[{', '.join(map(str, operands))}]", known


def reinterpret_as(scope: Scope, source: Value, layout: View) -> Value:
    offset_text, (offset,) = static_or_dynamic(scope, (layout.offset,))
    sizes_text, sizes = static_or_dynamic(scope, layout.sizes)
    strides_text, strides = static_or_dynamic(scope, layout.strides)
    type_ = MemRefType(sizes, strides, offset)
    name = scope.op(
        f"memref.reinterpret_cast {source} to offset: {offset_text}, sizes: {sizes_text}, "
        f"strides: {strides_text} : {source.type} to {type_}"
    )
    fields = {key: getattr(layout, key) for key in ["offset", "sizes", "strides", "capacity"]}
    return Value(name, type_, tuple(replace(view, **fields) for view in source.runs))


def allocate(scope: Scope) -> None:
    ways = [allocate_shared] * 3 + [allocate_on_device] * 3 + [allocate_on_heap] * 2
    ways += [allocate_on_stack] * (4 if scope.depth else 1) + [allocate_sparse] * 2
    scope.random.choice([*ways, allocate_global, allocate_in_function, allocate_bytes])(scope)


def release(scope: Scope, allocation: int) -> None:
    scope.releases.pop(allocation)()
    scope.buffers = [it for it in scope.buffers if allocation not in it.allocations]


def release_one(scope: Scope) -> None:
    for allocation in scope.random.sample(list(scope.releases), len(scope.releases)):
        if any(allocation not in buffer.allocations for buffer in scope.buffers):
            release(scope, allocation)
            return


def release_all(scope: Scope) -> None:
    for allocation in scope.random.sample(list(scope.releases), len(scope.releases)):
        release(scope, allocation)


def touch_on_host(scope: Scope, likely: list[Value] | None = None) -> None:
    """Reads or writes a buffer, by preference one that shares memory with `likely`."""
    wanted = {allocation for buffer in likely or [] for allocation in buffer.allocations}
    buffers = [it for it in scope.buffers if it.is_on_host]
    buffers = [it for it in buffers if it.allocations & wanted] or buffers
    if buffers:
        ways = [read, read_in_function, fill, fill_in_function, update_first, copy_on_host]
        scope.random.choice(ways)(scope, scope.random.choice(buffers))


def read_in_function(scope: Scope, buffer: Value) -> None:
    (body, parameters), symbol = scope.callee([[buffer]]), scope.module.symbol("read")
    body.start_host_function()
    read(body, parameters[0])
    body.emit(f"return {body.checksum()} : i32")
    head = f"func.func private {symbol}({signature(parameters)}) -> i32"
    scope.module.definitions.append(body.as_definition(head))
    scope.add_to_checksum(scope.op(call(symbol, [buffer], "i32")))


def update_first(scope: Scope, buffer: Value) -> None:
    if all(view.count for view in buffer.runs):
        element, value = scope.element(buffer, scope.constant(0)), scope.checksum()
        subscript, type_ = element.split(" : ")
        update = f"memref.atomic_rmw addi {value}, {subscript} : (i32, {type_}) -> i32"
        if scope.chance(0.5):
            scope.add_to_checksum(scope.op(update))
        else:
            scope.emit(f"memref.store {value}, {element}")


def copy_on_host(scope: Scope, buffer: Value) -> None:
    # MLIR copies other layouts with a library function, which counts as unknown code.
    if not buffer.type.strides:
        copy = new_memref(scope, "memref.alloc", shape_of(scope, buffer))
        scope.emit(f"memref.copy {buffer}, {copy} : {buffer.type} to {copy.type}")
        read(scope, copy)
        scope.emit(f"memref.dealloc {copy.typed}")


def transfer(scope: Scope) -> None:
    """A fill or a copy by the device. It takes only buffers without a layout."""
    buffers = [it for it in scope.buffers if not it.type.strides]
    if not buffers:
        return
    to = scope.random.choice(buffers)
    shapes = [view.sizes for view in to.runs]
    sources = [it for it in buffers if [view.sizes for view in it.runs] == shapes]
    sources = [it for it in sources if are_disjoint(it, to)]
    if sources and scope.chance(0.8):
        memcpy(scope, to, scope.random.choice(sources))
    elif scope.token:
        memset(scope, to)
    else:
        scope.random.choice([memset, upload, upload])(scope, to)
