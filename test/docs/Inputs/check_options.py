"""Compares the tables of a page with the driver's help on standard input."""

import re
import sys
from pathlib import Path

rows = dict(re.findall(r"^\| `([a-z-]+)` \| (.*?) \|", Path(sys.argv[1]).read_text(), re.M))
# The first is a row of another table, and only a pass takes the second.
del rows["mlir-opt"], rows["fit-launches"]
flags = re.split(
    r"^ +(?:-\w, )?--(?=[a-z-]+(?: <|\[=))", sys.stdin.read().split("Pass options:")[1], flags=re.M
)[1:]
helps = {re.match(r"[a-z-]+", flag)[0]: " ".join(flag.split()) for flag in flags}
assert helps.keys() == rows.keys(), helps.keys() ^ rows.keys()
for name, text in helps.items():
    if default := re.search(r"\[default: (.*?)\]", text):
        assert rows[name] == f"`{default[1]}`", (name, rows[name], default[1])
