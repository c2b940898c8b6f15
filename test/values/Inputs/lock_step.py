"""Marks the places in LLVM IR where the lanes of a wave may meet again, for waves.c."""

import itertools
import re

Graph = dict[str, list[str]]


def reachable(graph: Graph, start: str) -> set[str]:
    """By one edge or more."""
    found, pending = set(), list(graph[start])
    while pending:
        if (block := pending.pop()) not in found:
            found.add(block)
            pending += graph[block]
    return found


def in_order(graph: Graph) -> list[str]:
    """Each block after those that lead to it, and each loop whole, with its header first."""
    reach = {block: reachable(graph, block) | {block} for block in graph}
    ordered: list[str] = []
    for block in sorted(graph, key=lambda block: -len(reach[block])):
        if block in ordered:
            continue
        loop = [other for other in graph if reach[other] == reach[block]]
        entries = [to for other in graph if other not in loop for to in graph[other] if to in loop]
        header = (entries or loop)[0]
        inner = {it: [to for to in graph[it] if to in loop and to != header] for it in loop}
        ordered += in_order(inner) if len(loop) > 1 else loop
    return ordered


def mark_function(match: re.Match[str]) -> str:
    head, *lines = match[0].splitlines()[:-1]
    blocks: dict[str, list[str]] = {"": []}
    current = blocks[""]
    for line in lines:
        if label := re.match(r'([\w.$-]+|".*"):', line):
            current = blocks[label[1]] = []
        current.append(line)
    targets = re.compile(r'label %([\w.$-]+|"[^"]*")')
    graph = {name: targets.findall("\n".join(body)) for name, body in blocks.items()}

    numbers = itertools.count(1)
    for name in in_order(graph):
        marked, is_due = [], bool(name)
        for line in blocks[name]:
            if is_due and line.startswith("  ") and " = phi " not in line:
                marked.append(f"call void @device_step(i32 {next(numbers)})")
                is_due = False
            marked.append(line)
            is_due |= bool(re.search(r"\bcall [^@]*@(?!llvm\.)", line))
        blocks[name] = marked
    return "\n".join([head, *itertools.chain(*blocks.values()), "}"])


def mark_steps(text: str) -> str:
    """Puts a step at the start of each block, and after each call."""
    return re.sub(r"^define .*?^}$", mark_function, text, flags=re.M | re.S)
