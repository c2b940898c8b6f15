"""Builds retargeted modules and launches their kernels in this process."""

import ctypes
import struct
import subprocess
from collections import Counter
from ctypes import c_bool, c_char_p, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path

from launches import BUFFER_BYTES, Buffers, Launch
from retarget import CONSTANT, GLOBAL, LDS, LDS_SLOT, LDS_SLOTS, LDS_START, retarget

KERNARG_START = LDS_START + LDS_SLOT * LDS_SLOTS
HIDDEN_START = KERNARG_START + (1 << 15)
BUFFERS_START = KERNARG_START + (1 << 16)
END = BUFFERS_START + (1 << 20)
# These make up for how the back end moves the stack pointer, so their IR is wrong for the host.
FOR_HOST = "--skip-workarounds=dynamic-stack-address,dynamic-stack-size,stack-restore"
COUNTS = ["global", "flat", "invariant", "loads", "stores"]


class Mismatch(Exception):
    """A kernel did something wrong."""


@dataclass
class Shape:
    """device.h describes these."""

    groups: int
    block: tuple[int, int, int]
    wave_size: int = 1
    permutes_in_halves: bool = False


@dataclass
class Outcome:
    buffers: dict[str, bytes]
    # The accesses to global memory, by the names in COUNTS.
    counts: Counter[str]


class Host:
    def __init__(self, folder: Path) -> None:
        library = folder / "device.so"
        sources = [Path(__file__).with_name(f"{it}.c") for it in ["device", "waves", "intrinsics"]]
        flags = ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror"]
        subprocess.run(["clang", *flags, *sources, "-lm", "-o", library], check=True)
        # It converts to and from half.
        ctypes.CDLL("libgcc_s.so.1", ctypes.RTLD_GLOBAL)
        self.device = ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)
        self.device.device_map.restype = c_bool
        self.device.device_launch.restype = c_char_p
        if not self.device.device_map(c_void_p(LDS_START), c_size_t(END - LDS_START)):
            raise OSError(f"cannot map memory at {LDS_START:#x}")

    @staticmethod
    def load(amdgpu_ir: Path) -> ctypes.CDLL:
        """The host's optimiser stays off, so that the IR runs as it is written."""
        source, object_, library = (
            amdgpu_ir.with_suffix(f".host.{it}") for it in ["ll", "o", "so"]
        )
        source.write_text(retarget(amdgpu_ir.read_text()))
        # The fast instruction selector loses pointers that pass through no-op casts.
        flags = ["-O0", "--fast-isel=false", "--relocation-model=pic", "--filetype=obj"]
        subprocess.run(["llc", *flags, source, "-o", object_], check=True)
        subprocess.run(["ld.lld", "-shared", "-Bsymbolic", object_, "-o", library], check=True)
        return ctypes.CDLL(str(library))

    def register(self, address: int, data: bytes, space: int) -> None:
        ctypes.memmove(address, data, len(data))
        self.device.device_register(c_void_p(address), c_size_t(len(data)), space)

    def launch(
        self, module: ctypes.CDLL, kernel: str, kernarg: bytes, shape: Shape, lds: int = 0
    ) -> None:
        # The segment is padded, as a struct's tail may be.
        self.register(KERNARG_START, kernarg + bytes(-len(kernarg) % 16), CONSTANT)
        hidden = struct.pack("<3I3H238x", shape.groups, 1, 1, *shape.block)
        self.register(HIDDEN_START, hidden, CONSTANT)
        self.register(LDS_START, bytes(lds), LDS)
        module.register_variables()
        fields = (shape.groups, *shape.block, shape.wave_size, shape.permutes_in_halves)
        addresses = c_void_p(KERNARG_START), c_void_p(HIDDEN_START)
        entry = module[f"{kernel}.launch"]
        if fault := self.device.device_launch(entry, *addresses, struct.pack("6i", *fields)):
            raise Mismatch(fault.decode())

    def run_on(
        self, module: ctypes.CDLL, kernel: str, buffers: list[bytes], shape: Shape
    ) -> list[bytes]:
        """Launches a kernel that takes the buffers' addresses, and returns what they then hold."""
        starts = [BUFFERS_START + (index << 17) for index in range(len(buffers))]
        for start, data in zip(starts, buffers, strict=True):
            self.register(start, data, GLOBAL)
        self.launch(module, kernel, struct.pack(f"<{len(starts)}Q", *starts), shape)
        return [ctypes.string_at(at, len(data)) for at, data in zip(starts, buffers, strict=True)]

    def run(self, module: ctypes.CDLL, launch: Launch, added_lds: int = 0) -> Outcome:
        buffers = Buffers(launch, BUFFERS_START)
        for name, address in buffers.addresses.items():
            self.register(address, buffers.initial[name], GLOBAL)
        shape = Shape(launch.groups, (launch.items, 1, 1), launch.wave)
        self.launch(module, launch.kernel, buffers.kernarg, shape, launch.lds + added_lds)

        final = {
            name: ctypes.string_at(address, BUFFER_BYTES)
            for name, address in buffers.addresses.items()
            if not name.startswith("_")
        }
        for name, values in launch.expected.items():
            require_same(name, final[name], buffers.pack(values))
        if all(data == buffers.initial[name] for name, data in final.items()):
            raise Mismatch("the launch changes no buffer")
        return Outcome(final, self.counts())

    def counts(self) -> Counter[str]:
        """Those of the last launch."""
        counts = (c_uint64 * len(COUNTS)).in_dll(self.device, "device_counts")
        return Counter(dict(zip(COUNTS, counts, strict=True)))


def require_same(name: str, seen: bytes, wanted: bytes) -> None:
    """Compares as many bytes as are wanted."""
    for offset in range(0, len(wanted), 4):
        right = wanted[offset : offset + 4]
        word = seen[offset : offset + len(right)]
        if word != right:
            raise Mismatch(f"{name}+{offset} is 0x{word[::-1].hex()}, not 0x{right[::-1].hex()}")
