"""Generates a program that passes async tokens around, or checks the stand-in's record of it.

token_graphs.py write SEED > program.mlir
token_graphs.py check SEED < calls.txt
"""

import itertools
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable

TOKEN, BUFFER = "!gpu.async.token", "memref<4xi32>"
# For each token, the numbers of the pieces of work that it stands for.
Values = dict[str, set[int]]
Action = Callable[[Values], None]


class Program:
    """Each method adds the text of a statement, and returns what running that does."""

    def __init__(self, seed: int) -> None:
        self.chance, self.numbers = random.Random(seed), itertools.count()
        self.lines: list[str] = []
        self.functions: list[str] = []
        # For each piece of work and each print, in order, the work that must be over by then.
        self.needs: list[set[int]] = []
        self.awaited: set[int] = set()
        self.lines += ["func.func @main() {", f"%buffer = gpu.alloc host_shared () : {BUFFER}"]
        self.constants()
        actions = [self.block([], depth=3) for _ in range(25)]
        self.lines += [f"gpu.dealloc %buffer : {BUFFER}", "return", "}"]
        for action in actions:
            action({})

    def text(self) -> str:
        # All work writes the buffer, so that no order is without effect.
        body = f"%i = gpu.thread_id x memref.store %fill, %buffer[%i] : {BUFFER} gpu.return"
        kernel = f"gpu.func @set(%buffer: {BUFFER}, %fill: i32) kernel {{ {body} }}"
        kernels = f"gpu.module @kernels {{ {kernel} }}"
        opening = "module attributes {gpu.container_module} {"
        return "\n".join([opening, kernels, *self.lines, *self.functions, "}"])

    def constants(self) -> None:
        self.lines += [f"%c{it} = arith.constant {it} : index" for it in range(4)]
        self.lines += ["%fill = arith.constant 7 : i32"]
        self.lines += [f"%{it} = arith.constant {it}" for it in ["true", "false"]]

    def name(self) -> str:
        return f"%t{next(self.numbers)}"

    def some(self, tokens: list[str]) -> list[str]:
        count = min(len(tokens), self.chance.choice([0, 1, 1, 1, 1, 2, 3]))
        return self.chance.choices(tokens[-4:], k=count)

    def block(self, tokens: list[str], depth: int) -> Action:
        """Leaves at least one token in `tokens`."""
        kinds = [self.join, self.work, self.work, self.work, self.wait]
        if depth and self.chance.random() < 0.7:
            kinds += [self.loop, self.branch, self.select, self.call, self.jump, self.task]
        actions = [] if tokens else [self.join(tokens, depth)]
        for _ in range(self.chance.randint(1, 6)):
            actions.append(self.chance.choice(kinds)(tokens, depth - 1))

        def run(values: Values) -> None:
            for action in actions:
                action(values)

        return run

    def region(self, tokens: list[str], depth: int, terminator: str) -> Callable[[Values], set]:
        """A block that gives one of its tokens."""
        tokens = tokens.copy()
        body = self.block(tokens, depth)
        given = self.chance.choice(tokens[-2:])
        self.lines += [f"{terminator} {given} : {TOKEN}", "}"]
        return lambda values: body(values) or values[given]

    def join(self, tokens: list[str], _depth: int) -> Action:
        name, joined = self.name(), self.some(tokens)
        self.lines.append(f"{name} = gpu.wait async [{', '.join(joined)}]")
        tokens.append(name)
        return lambda values: values.update({name: union(values, joined)})

    def work(self, tokens: list[str], _depth: int) -> Action:
        name, earlier, is_async = self.name(), self.some(tokens), self.chance.random() < 0.8
        kind, operands = self.chance.choice(
            [
                ("memset", f"%buffer, %fill : {BUFFER}, i32"),
                ("memcpy", f"%buffer, %buffer : {BUFFER}, {BUFFER}"),
                (
                    "launch_func",
                    "@kernels::@set blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) "
                    f"args(%buffer : {BUFFER}, %fill : i32)",
                ),
            ]
        )
        head = f"{name} = gpu.{kind} async" if is_async else f"gpu.{kind}"
        self.lines.append(f"{head} [{', '.join(earlier)}] {operands}")
        if is_async:
            tokens.append(name)

        def run(values: Values) -> None:
            values[name] = union(values, earlier) | {len(self.needs)}
            self.needs.append(union(values, earlier) | self.awaited)
            if not is_async:
                self.awaited |= values[name]

        return run

    def wait(self, tokens: list[str], _depth: int) -> Action:
        awaited = self.some(tokens)
        self.lines += [f"gpu.wait [{', '.join(awaited)}]", "vector.print %fill : i32"]

        def run(values: Values) -> None:
            self.awaited |= union(values, awaited)
            self.needs.append(self.awaited.copy())

        return run

    def loop(self, tokens: list[str], depth: int) -> Action:
        name, carried, first = self.name(), self.name(), self.chance.choice(tokens)
        count, bounds = self.chance.randrange(4), f"{self.name()} = %c0 to"
        head = f"scf.for {bounds} %c{count} step %c1 iter_args({carried} = {first})"
        self.lines.append(f"{name} = {head} -> {TOKEN} {{")
        body = self.region([*tokens, carried], depth, "scf.yield")
        tokens.append(name)

        def run(values: Values) -> None:
            values[carried] = values[first]
            for _ in range(count):
                values[carried] = body(values)
            values[name] = values[carried]

        return run

    def branch(self, tokens: list[str], depth: int) -> Action:
        name, condition = self.name(), self.chance.choice(["true", "false"])
        self.lines.append(f"{name} = scf.if %{condition} -> {TOKEN} {{")
        sides = {"true": self.region(tokens, depth, "scf.yield")}
        self.lines.append("else {")
        sides["false"] = self.region(tokens, depth, "scf.yield")
        tokens.append(name)
        return lambda values: values.update({name: sides[condition](values)})

    def select(self, tokens: list[str], _depth: int) -> Action:
        name, (one, other) = self.name(), self.chance.choices(tokens, k=2)
        self.lines.append(f"{name} = arith.select %false, {one}, {other} : {TOKEN}")
        tokens.append(name)
        return lambda values: values.update({name: values[other]})

    def call(self, tokens: list[str], depth: int) -> Action:
        name, parameter, argument = self.name(), self.name(), self.chance.choice(tokens)
        function, outer = f"@f{name[1:]}", self.lines
        signature = f"(%buffer: {BUFFER}, {parameter}: {TOKEN}) -> {TOKEN}"
        self.lines = [f"func.func private {function}{signature} {{"]
        self.constants()
        body = self.region([parameter], depth, "return")
        self.functions += self.lines
        types = f"({BUFFER}, {TOKEN}) -> {TOKEN}"
        self.lines = [*outer, f"{name} = func.call {function}(%buffer, {argument}) : {types}"]
        tokens.append(name)
        return lambda values: values.update({name: body({parameter: values[argument]})})

    def jump(self, tokens: list[str], depth: int) -> Action:
        """One token is passed to another block, and one is used there."""
        name, parameter, inner = self.name(), self.name(), tokens.copy()
        self.lines.append(f"{name} = scf.execute_region -> {TOKEN} {{")
        start, argument = self.join(inner, depth), self.chance.choice(inner)
        self.lines += [f"cf.br ^next({argument} : {TOKEN})", f"^next({parameter}: {TOKEN}):"]
        body = self.region([*inner, parameter], depth, "scf.yield")
        tokens.append(name)

        def run(values: Values) -> None:
            start(values)
            values[parameter] = values[argument]
            values[name] = body(values)

        return run

    def task(self, tokens: list[str], _depth: int) -> Action:
        """It is awaited at once, since the stand-in has one thread."""
        name, value = self.name(), f"!async.value<{TOKEN}>"
        self.lines.append(f"{name}_done, {name}_value = async.execute -> {value} {{")
        body = self.region(tokens, 0, "async.yield")
        self.lines.append(f"{name} = async.await {name}_value : {value}")
        tokens.append(name)
        return lambda values: values.update({name: body(values)})


def union(values: Values, tokens: list[str]) -> set[int]:
    return set().union(*(values[it] for it in tokens))


def check(program: Program, calls: str) -> None:
    # For each stream and event, the work that is over when it is. The host has no name.
    over: Values = defaultdict(set)
    needs = enumerate(program.needs)
    for line in calls.splitlines():
        function, *arguments = re.split(r"[(), ]+", line.rstrip(")"))
        if function in ("hipMemsetD32Async", "hipMemcpyAsync", "hipModuleLaunchKernel", "7"):
            queue, (number, needed) = "".join(arguments[-1:]), next(needs)
            over[queue] |= over[""]
            if not needed <= over[queue]:
                sys.exit(f"work {number}, {line}, may come before {needed - over[queue]}")
            over[queue].add(number)
        elif function in ("hipEventRecord", "hipStreamWaitEvent"):
            over[arguments[0]] |= over[arguments[1]]
        elif function in ("hipStreamSynchronize", "hipEventSynchronize"):
            over[""] |= over[arguments[0]]
    if next(needs, None):
        sys.exit("some work was never queued")
    if left := re.findall(r"(?:stream|event)\d+", calls.partition("live at exit")[2]):
        sys.exit(f"left at exit: {left}")
    print(f"{len(program.needs)} steps in order, on {calls.count('hipStreamCreate')} streams")


if __name__ == "__main__":
    generated = Program(int(sys.argv[2]))
    if sys.argv[1] == "write":
        print(generated.text())
    else:
        check(generated, sys.stdin.read())
