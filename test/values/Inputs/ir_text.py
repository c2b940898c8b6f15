"""Takes apart LLVM IR as LLVM prints it."""

import re

BRACKETS = re.compile(r"[(\[{<]|[)\]}>]|,")
VALUE_START = re.compile(
    r"(?<= )([%@]|(getelementptr|addrspacecast|inttoptr|null|poison|undef)\b|-?\d+$)"
)


def split_list(text: str) -> list[str]:
    """Splits at the commas outside brackets."""
    items, depth, start = [], 0, 0
    for mark in BRACKETS.finditer(text):
        depth += (mark[0] in "([{<") - (mark[0] in ")]}>")
        if mark[0] == "," and depth == 0:
            items.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*items, text[start:].strip()] if text.strip() else []


def bracketed(text: str, start: int = 0) -> str:
    """The text from the bracket at `start` to its partner, with both."""
    depth = 0
    for mark in BRACKETS.finditer(text, start):
        depth += (mark[0] in "([{<") - (mark[0] in ")]}>")
        if depth == 0:
            return text[start : mark.end()]
    raise ValueError(f"unbalanced brackets in {text}")


def leading_type(text: str) -> str:
    if text[0] in "[{<":
        return bracketed(text)
    return re.match(r"ptr addrspace\(\d+\)|[^\s,]+", text)[0]


def value_of(operand: str) -> str:
    """A pointer or an integer, without its type and attributes."""
    return operand[VALUE_START.search(operand).start() :]


def space_of(text: str) -> int:
    """The address space of the pointer type that the text starts with."""
    found = re.match(r"ptr addrspace\((\d+)\)", text)
    return int(found[1]) if found else 0


def alignment_in(text: str) -> int | None:
    found = re.search(r"\balign (\d+)", text)
    return int(found[1]) if found else None


def type_attribute(parameter: str, name: str) -> str | None:
    """The type in an attribute such as `byval(T)`."""
    found = re.search(rf"\b{name}\(", parameter)
    return bracketed(parameter, found.end() - 1)[1:-1] if found else None


def size_of(type_: str) -> str:
    """An i64 constant for the bytes that an access of this type touches."""
    vector = re.fullmatch(r"<(\d+) x (?!i[1-7]>)(.*)>", type_)
    count, element = vector.groups() if vector else (1, type_)
    return f"i64 ptrtoint (ptr getelementptr ({element}, ptr null, i32 {count}) to i64)"
