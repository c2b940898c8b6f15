"""What each kernel needs of the chip. The fields are those of the report's JSON."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Argument:
    """One slot of a kernel's argument segment. `kind` is the metadata's, such as `by_value`."""

    offset: int
    size: int
    kind: str
    name: str | None = None


@dataclass(frozen=True, kw_only=True)
class LdsBuffer:
    """An array in LDS. `dynamic_offset` is its place if `dynamic_lds_threshold` has moved it."""

    name: str
    bytes: int
    dynamic_offset: int | None = None


@dataclass(frozen=True, kw_only=True)
class Kernel:
    """One kernel's resources. All are static counts."""

    name: str
    vgprs: int
    agprs: int
    sgprs: int
    vgpr_spills: int
    sgpr_spills: int
    lds_bytes: int
    dynamic_lds_bytes: int
    lds_buffers: tuple[LdsBuffer, ...]
    scratch_bytes: int
    dynamic_stack: bool
    kernarg_bytes: int
    wave_size: int
    max_work_group_size: int
    occupancy: int
    occupancy_limit: str
    code_bytes: int
    flat_accesses: int | None
    versioned_loops: int
    schedule: str | None = None
    arguments: tuple[Argument, ...]


def read_kernel(fields: dict[str, Any]) -> Kernel:
    nested: dict[str, Any] = {
        "lds_buffers": tuple(LdsBuffer(**buffer) for buffer in fields["lds_buffers"]),
        "arguments": tuple(Argument(**argument) for argument in fields["arguments"]),
    }
    return Kernel(**(fields | nested))
