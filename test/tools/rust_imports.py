"""Finds the paths by which a Rust crate's top-level modules reach the rest of the crate."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TOKEN = re.compile(
    r"""
      //[^\n]*                          # a line comment
    | /\*                               # the start of a block comment
    | [bc]?r(\#*)".*?"\1                # a raw string
    | "(?:\\.|[^"\\])*"                 # a string
    | '(?:\\.[^']*|[^'\\])'             # a character
    | (?:\$|r\#)?\w+ | :: | \S
    """,
    re.DOTALL | re.VERBOSE,
)
COMMENT_EDGE = re.compile(r"/\*|\*/")
OPENING = {"{", "(", "["}
CLOSING = {"}", ")", "]"}


@dataclass(frozen=True)
class Token:
    text: str
    line: int


@dataclass(frozen=True)
class Import:
    """A path in the top-level module `source` that goes up to the root, then down to `name`."""

    source: str
    name: str
    file: Path
    line: int


def end_of_block_comment(text: str, start: int) -> int:
    depth = 0
    for edge in COMMENT_EDGE.finditer(text, start):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    return len(text)


def tokenize(text: str) -> list[Token]:
    """Leaves out comments. A literal is one token."""
    tokens = []
    position, line, counted_to = 0, 1, 0
    while match := TOKEN.search(text, position):
        line += text.count("\n", counted_to, match.start())
        counted_to, position = match.span()
        if match[0] == "/*":
            position = end_of_block_comment(text, match.start())
        elif not match[0].startswith("//"):
            tokens.append(Token(match[0].removeprefix("r#"), line))
    return tokens


def split_group(tokens: list[Token], start: int) -> tuple[list[int], int]:
    """Where each item of the bracket at `start` begins, and where the bracket closes."""
    items: list[int] = []
    depth = 0
    for index in range(start, len(tokens)):
        text = tokens[index].text
        if text in CLOSING and depth == 1:
            return items, index
        if depth == 1 and tokens[index - 1].text in OPENING | {","}:
            items.append(index)
        if text in OPENING:
            depth += 1
        elif text in CLOSING:
            depth -= 1
    raise SyntaxError(f"the bracket on line {tokens[start].line} is not closed")


def names_in_root(tokens: list[Token], start: int, depth: int) -> Iterator[Token]:
    """Follows the path at `start`, from `depth` modules below the root, to names in the root."""
    token = tokens[start]
    continues = tokens[start + 1].text == "::"
    if token.text == "{":
        for item in split_group(tokens, start)[0]:
            yield from names_in_root(tokens, item, depth)
        return
    if token.text in ("crate", "$crate"):
        depth = 0
    elif token.text == "super":
        depth -= 1
    elif token.text != "self":
        continues = False

    if continues:
        yield from names_in_root(tokens, start + 2, depth)
    elif depth == 0:
        yield token


class Crate:
    """Modules that the root writes inline, such as a list of re-exports, are part of the root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.modules: list[str] = []
        self.imports: list[Import] = []
        self.read_file(root, [])

    def read_file(self, file: Path, module: list[str]) -> None:
        self.read_tokens(tokenize(file.read_text(encoding="utf-8")), file, module)

    def read_tokens(self, tokens: list[Token], file: Path, module: list[str]) -> None:
        index = 0
        while index < len(tokens):
            match [token.text for token in tokens[index : index + 4]]:
                case ["mod", name, ";", *_]:
                    self.read_declared([*module, name])
                case ["mod", name, "{", *_]:
                    _, end = split_group(tokens, index + 2)
                    if module:
                        self.read_tokens(tokens[index + 3 : end], file, [*module, name])
                    index = end
                case ["#", "[", "macro_export", "]"]:
                    # Its paths are resolved in the crate that uses it.
                    while tokens[index].text != "macro_rules":
                        index += 1
                    _, index = split_group(tokens, index + 3)
                case ["crate" | "$crate" | "super" | "self", "::" | "as", *_] if module:
                    is_start_of_path = tokens[index - 1].text != "::"
                    if is_start_of_path:
                        for found in names_in_root(tokens, index, len(module)):
                            self.imports.append(Import(module[0], found.text, file, found.line))
            index += 1

    def read_declared(self, module: list[str]) -> None:
        if len(module) == 1:
            self.modules.append(module[0])
        folder = self.root.parent.joinpath(*module)
        file = folder.with_suffix(".rs")
        self.read_file(file if file.exists() else folder / "mod.rs", module)
