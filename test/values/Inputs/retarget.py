"""Rewrites AMDGPU IR as host IR that reports each access to device.c.

LDS and scratch pointers keep their 32 bits, so that every type keeps its layout. Each kernel K
gets an entry point `K.launch`, which reads K's arguments from a kernarg segment.
"""

import itertools
import re

from ir_text import (
    alignment_in,
    bracketed,
    leading_type,
    size_of,
    space_of,
    split_list,
    type_attribute,
    value_of,
)
from lock_step import mark_steps

GLOBAL, LDS, CONSTANT, SCRATCH = 1, 3, 4, 5
READ, WRITE, INVARIANT = 1, 2, 4
# The host's address spaces with 32-bit pointers.
HOST_SPACES = {LDS: 271, SCRATCH: 270}
# Dynamic LDS is in the first slot, and each static array in one of its own.
LDS_START, LDS_SLOT, LDS_SLOTS = 0x6000_0000, 1 << 16, 128

DECLARATIONS = """
declare void @device_register(ptr, i64, i32)
declare void @device_access(ptr, i64, i64, i32, i32)
declare void @device_enter(ptr, i32)
declare void @device_leave()
declare void @device_step(i32)
declare float @device_flush_denormal(float)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
"""
DROPPED = re.compile(
    r"target |source_filename|attributes |!|;|\s+#dbg_|@llvm\.|.*@llvm\.lifetime\."
    r"|.*@llvm\.experimental\.noalias|declare .*@llvm\.mem|@.*, section .llvm\.metadata"
    r'|.*(@llvm\.amdgcn\.s\.wait|call void asm sideeffect "s_waitcnt)'
)
ACCESS = re.compile(
    r"(\s+(?:\S+ = )?(load|store|cmpxchg|atomicrmw)(?: atomic| weak| volatile)*"
    r"(?: (?!ptr)[a-z_]+(?= ptr))? )(.*)"
)
ORDERINGS = re.compile(r"( (unordered|monotonic|acquire|release|acq_rel|seq_cst))*$")
VARIABLE = re.compile(r"(@\S+) = (.*?)(?:addrspace\((\d)\) )?[a-z_ ]*?\b(global|constant) (.*)")


def in_host_spaces(text: str) -> str:
    for space, host in HOST_SPACES.items():
        text = text.replace(f"addrspace({space})", f"addrspace({host})")
    return text


def without_attribute(text: str, name: str) -> str:
    while type_ := type_attribute(text, name):
        text = text.replace(f"{name}({type_})", "")
    return text


class Retargeter:
    def __init__(self, text: str) -> None:
        self.attributes = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
        self.names = (f"%host.{number}" for number in itertools.count())
        self.lines: list[str] = []
        self.launchers: list[str] = []
        self.registrations: list[str] = []
        self.lds_addresses: dict[str, int] = {}
        self.prologue: list[str] = []
        # What stands for each `byval` argument of the current function.
        self.copies: dict[str, str] = {}
        self.flushes_denormals = False
        for line in text.splitlines():
            if line and not DROPPED.match(line):
                self.rewrite(line)

    def result(self) -> str:
        def lds_address(name: re.Match[str]) -> str:
            address = self.lds_addresses.get(name[0])
            return f"inttoptr (i32 {address} to ptr addrspace({LDS}))" if address else name[0]

        register = ["define void @register_variables() {", *self.registrations, "ret void", "}"]
        text = "\n".join([*self.lines, *self.launchers, *register, DECLARATIONS])
        text = re.sub(r"@[\w.$]+", lds_address, text)
        text = re.sub(
            r"@llvm\.(?:amdgcn\.|(?=trap))([\w.]+)",
            lambda m: "@device_" + m[1].replace(".", "_"),
            text,
        )
        return in_host_spaces(without_attribute(text, "byval"))

    def rewrite(self, original: str) -> None:
        line = re.sub(r',? ![\w.]+ !\d+| #\d+| syncscope\("[^"]*"\)| immarg| +;.*', "", original)
        if self.prologue and not line.endswith(":"):
            self.lines += self.prologue
            self.prologue = []
        if line == "}":
            self.copies.clear()
        line = re.sub(r"%[\w.]+", lambda name: self.copies.get(name[0], name[0]), line)
        if line.startswith("define"):
            self.function(line, "".join(map(self.attributes.get, re.findall(r"#\d+", original))))
        elif variable := VARIABLE.match(line):
            self.variable(variable)
        elif access := ACCESS.match(line):
            self.access(access, "!invariant.load" in original)
        elif call := re.search(r"@llvm\.(memcpy|memmove|memset)[\w.]*", line):
            self.memory_intrinsic(call[1], split_list(bracketed(line, call.end())[1:-1]))
        elif slot := re.match(rf"\s+(\S+) = (alloca .*), addrspace\({SCRATCH}\)", line):
            self.lines.append(f"{slot[1]} = {self.cast(self.emit(slot[2]), 0, SCRATCH)}")
        elif saved := re.match(r"\s+(\S+) = .*@llvm\.stacksave\.p5", line):
            pointer = self.emit("call ptr @llvm.stacksave.p0()")
            self.lines.append(f"{saved[1]} = {self.cast(pointer, 0, SCRATCH)}")
        elif restored := re.match(r"\s.*@llvm\.stackrestore\.p5\((.*)\)", line):
            self.lines.append(f"call void @llvm.stackrestore.p0(ptr {self.flat(restored[1])})")
        elif self.flushes_denormals and re.search(r"= f(add|sub|mul|div) [a-z ]*float ", line):
            name, operation = line.split(" = ")
            exact = self.emit(operation)
            self.lines.append(f"{name} = call float @device_flush_denormal(float {exact})")
        elif end := re.match(r"\s+(\S+) = .*@llvm\.amdgcn\.groupstaticsize", line):
            self.lines.append(f"{end[1]} = add i32 {LDS_START}, 0")
        elif line.startswith("  ret "):
            self.lines += ["call void @device_leave()", line]
        else:
            self.lines.append(re.sub(r"\b(must)?tail call", "call", line))

    def emit(self, instruction: str) -> str:
        name = next(self.names)
        self.lines.append(f"{name} = {instruction}")
        return name

    @staticmethod
    def cast(pointer: str, source: int, target: int) -> str:
        opcode = "bitcast" if source == target else "addrspacecast"
        return f"{opcode} ptr addrspace({source}) {pointer} to ptr addrspace({target})"

    def flat(self, operand: str) -> str:
        return self.emit(self.cast(value_of(operand), space_of(operand), 0))

    def checked(self, operand: str, size: str, alignment: int | None, use: int) -> str:
        """Reports an access, and returns its address as a host pointer."""
        pointer = self.flat(operand)
        self.lines.append(
            f"call void @device_access(ptr {pointer}, {size}, i64 {alignment or 1}, "
            f"i32 {space_of(operand)}, i32 {use})"
        )
        return f"ptr {pointer}"

    def access(self, match: re.Match[str], is_invariant: bool) -> None:
        head, opcode, operands = match[1], match[2], split_list(match[3])
        address, data, use = {
            "load": (1, 0, READ | INVARIANT * is_invariant),
            "store": (1, 0, WRITE),
        }.get(opcode, (0, 1, READ | WRITE))
        ordering = ORDERINGS.search(operands[address])[0]
        pointer = operands[address].removesuffix(ordering)
        size = size_of(leading_type(operands[data]))
        operands[address] = self.checked(pointer, size, alignment_in(operands[-1]), use) + ordering
        self.lines.append(head + ", ".join(operands))

    def memory_intrinsic(self, name: str, arguments: list[str]) -> None:
        to, source, length = arguments[:3]
        size = f"i64 {value_of(length)}"
        if leading_type(length) != "i64":
            size = "i64 " + self.emit(f"zext {leading_type(length)} {value_of(length)} to i64")
        to = self.checked(to, size, alignment_in(to), WRITE)
        if name == "memset":
            source = "i32 " + self.emit(f"zext i8 {value_of(source)} to i32")
        else:
            name, source = "memmove", self.checked(source, size, alignment_in(source), READ)
        self.emit(f"call ptr @{name}({to}, {source}, {size})")

    def variable(self, match: re.Match[str]) -> None:
        name, space, type_ = match[1], int(match[3] or 0), leading_type(match[5])
        if space == LDS and type_.startswith("[0 x"):
            self.lds_addresses[name] = LDS_START
            return
        if space == LDS:
            self.lds_addresses[name] = LDS_START + LDS_SLOT * (len(self.lds_addresses) + 1)
            assert len(self.lds_addresses) < LDS_SLOTS, "too many LDS variables"
        else:
            self.lines.append(match[0])
        pointer = next(self.names)
        kind = LDS if space == LDS else CONSTANT if match[4] == "constant" else GLOBAL
        self.registrations += [
            f"{pointer} = {self.cast(name, space, 0)}",
            f"call void @device_register(ptr {pointer}, {size_of(type_)}, i32 {kind})",
        ]

    def function(self, line: str, attributes: str) -> None:
        name = re.search(r"@[\w.$]+", line)
        parameters = split_list(bracketed(line, name.end())[1:-1])
        self.flushes_denormals = bool(re.search("preserve-?sign", attributes))
        is_norecurse = int("norecurse" in attributes)
        self.prologue = [f"call void @device_enter(ptr {name[0]}, i32 {is_norecurse})"]
        head = line[: name.end()]
        if "amdgpu_kernel" in head:
            self.launcher(name[0], parameters)
        plain = ", ".join(map(self.parameter, parameters))
        self.lines.append(f"{head.replace('amdgpu_kernel', '')}({plain}) {{")

    def parameter(self, text: str) -> str:
        """Drops the attributes. The function makes its own copy of a `byval` argument."""
        type_, name = leading_type(text), text.split()[-1]
        copied = type_attribute(text, "byval")
        if not copied:
            return text if text == "..." else f"{type_} {name}"
        source, copy, self.copies[name] = itertools.islice(self.names, 3)
        self.prologue += [
            f"{source} = {self.cast(name, space_of(type_), 0)}",
            f"{copy} = alloca {copied}, align {alignment_in(text) or 16}",
            f"{next(self.names)} = call ptr @memmove(ptr {copy}, ptr {source}, {size_of(copied)})",
            f"{self.copies[name]} = {self.cast(copy, 0, space_of(type_))}",
        ]
        return f"{type_} {name}"

    def launcher(self, kernel: str, parameters: list[str]) -> None:
        fields, body, arguments = [], [], []
        for index, parameter in enumerate(parameters):
            type_ = leading_type(parameter)
            pointee = type_attribute(parameter, "byval") or type_attribute(parameter, "byref")
            field = pointee or type_
            if pointee and (alignment := alignment_in(parameter)):
                field = f"{{ [0 x <{alignment} x i8>], <{{ {pointee} }}> }}"
            fields.append(field)
            address, so_far = f"%address{index}", ", ".join(fields)
            read = (
                self.cast(address, 0, space_of(type_))
                if pointee
                else f"load {type_}, ptr {address}"
            )
            body += [
                f"{address} = getelementptr {{ {so_far} }}, ptr %all, i32 0, i32 {index}",
                f"%value{index} = {read}",
            ]
            arguments.append(f"{type_} %value{index}")
        call = f"call void {kernel}({', '.join(arguments)})"
        self.launchers += [
            f"define void {kernel}.launch(ptr %all) {{",
            *body,
            call,
            "ret void",
            "}",
        ]


def retarget(text: str) -> str:
    return Retargeter(mark_steps(text)).result()
