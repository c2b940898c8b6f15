"""Wraps kernels in an MLIR program that runs each on the device and on the host, and compares.

For each kernel it prints `kernel N: ok`, or the first word that differs.
"""

from random import Random

from kernel import (
    GROUP_SIZE,
    GROUPS,
    INPUT,
    INPUT_ROW_BYTES,
    ITEMS,
    OUTPUT,
    OUTPUT_ROW_BYTES,
    Region,
    indent,
)
from numbers_at_edges import input_row

WORDS = f"memref<{ITEMS * OUTPUT_ROW_BYTES // 4}xi32>"
PARAMETERS = f"%in: {INPUT}, %out: {OUTPUT}, %argument32: i32, %argument64: i64"
TYPES = f"{INPUT}, {OUTPUT}, i32, i64"
MESSAGES = {
    "same": r"kernel %d: ok\0A\00",
    "differs": r"kernel %d: work-item %d has 0x%08x at byte %d, and the host has 0x%08x\0A\00",
}


def body(kernel: Region) -> str:
    """It reads `%group` and `%member`."""
    return f"""%group_size = arith.constant {GROUP_SIZE} : index
%in_bytes = arith.constant {INPUT_ROW_BYTES} : index
%out_bytes = arith.constant {OUTPUT_ROW_BYTES} : index
%first = arith.muli %group, %group_size : index
%index = arith.addi %first, %member : index
%item = arith.index_castui %index : index to i32
%item_row = arith.muli %index, %in_bytes : index
%group_row = arith.muli %group, %in_bytes : index
%out_row = arith.muli %index, %out_bytes : index
{kernel}"""


def on_device(number: int, kernel: Region) -> str:
    return f"""gpu.module @device{number} {{
  gpu.func @kernel({PARAMETERS}) kernel {{
    %group = gpu.block_id x
    %member = gpu.thread_id x
{indent(body(kernel), 4)}
    gpu.return
  }}
}}
func.func private @run{number}({PARAMETERS}) {{
  %one = arith.constant 1 : index
  %groups = arith.constant {GROUPS} : index
  %size = arith.constant {GROUP_SIZE} : index
  gpu.launch_func @device{number}::@kernel blocks in (%groups, %one, %one)
    threads in (%size, %one, %one)
    args(%in : {INPUT}, %out : {OUTPUT}, %argument32 : i32, %argument64 : i64)
  return
}}"""


def on_host(name: str, kernel: Region) -> str:
    return f"""func.func private @{name}({PARAMETERS}) {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %groups = arith.constant {GROUPS} : index
  %size = arith.constant {GROUP_SIZE} : index
  scf.for %group = %zero to %groups step %one {{
    scf.for %member = %zero to %size step %one {{
{indent(body(kernel), 6)}
    }}
  }}
  return
}}"""


def support() -> str:
    random = Random(0)
    table = b"".join(input_row(random, INPUT_ROW_BYTES) for _ in range(ITEMS))
    messages = [f'llvm.mlir.global private @{name}("{text}")' for name, text in MESSAGES.items()]
    printf = "vararg(!llvm.func<i32 (ptr, ...)>)"
    return f"""memref.global "private" constant @table : {INPUT} = dense<"0x{table.hex()}">
{messages[0]}
{messages[1]}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @fflush(!llvm.ptr) -> i32
// Prints the verdict, and clears both outputs for the next kernel.
func.func private @compare(%kernel: i32, %device: {OUTPUT}, %host: {OUTPUT}) {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = arith.constant {ITEMS * OUTPUT_ROW_BYTES // 4} : index
  %cleared = arith.constant 0 : i32
  %four = arith.constant 4 : i32
  %row = arith.constant {OUTPUT_ROW_BYTES // 4} : i32
  %yes = arith.constant true
  %seen = memref.view %device[%zero][] : {OUTPUT} to {WORDS}
  %wanted = memref.view %host[%zero][] : {OUTPUT} to {WORDS}
  %all_same = scf.for %at = %zero to %count step %one iter_args(%so_far = %yes) -> i1 {{
    %word = memref.load %seen[%at] : {WORDS}
    %right = memref.load %wanted[%at] : {WORDS}
    memref.store %cleared, %seen[%at] : {WORDS}
    memref.store %cleared, %wanted[%at] : {WORDS}
    %differs = arith.cmpi ne, %word, %right : i32
    %is_first = arith.andi %differs, %so_far : i1
    scf.if %is_first {{
      %place = arith.index_cast %at : index to i32
      %item = arith.divui %place, %row : i32
      %column = arith.remui %place, %row : i32
      %byte = arith.muli %column, %four : i32
      %text = llvm.mlir.addressof @differs : !llvm.ptr
      %length = llvm.call @printf(%text, %kernel, %item, %word, %byte, %right) {printf}
        : (!llvm.ptr, i32, i32, i32, i32, i32) -> i32
    }}
    %next = arith.xori %so_far, %is_first : i1
    scf.yield %next : i1
  }}
  scf.if %all_same {{
    %text = llvm.mlir.addressof @same : !llvm.ptr
    %length = llvm.call @printf(%text, %kernel) {printf} : (!llvm.ptr, i32) -> i32
  }}
  // The next kernel may end the process.
  %all_files = llvm.mlir.zero : !llvm.ptr
  %status = llvm.call @fflush(%all_files) : (!llvm.ptr) -> i32
  return
}}"""


def main(numbers: list[int], allocate: str) -> str:
    checks = "\n".join(
        f"""  %number{it} = arith.constant {it} : i32
  call @run{it}(%in, %device, %argument32, %argument64) : ({TYPES}) -> ()
  call @reference{it}(%in, %host, %argument32, %argument64) : ({TYPES}) -> ()
  call @compare(%number{it}, %device, %host) : (i32, {OUTPUT}, {OUTPUT}) -> ()"""
        for it in numbers
    )
    return f"""func.func @main() {{
  %argument32 = arith.constant 0x80FF7F85 : i32
  %argument64 = arith.constant 0xFFFFFFFF00C0FFEE : i64
  %in = {allocate} : {INPUT}
  %device = {allocate} : {OUTPUT}
  %host = memref.alloc() {{alignment = 64}} : {OUTPUT}
  %table = memref.get_global @table : {INPUT}
  memref.copy %table, %in : {INPUT} to {INPUT}
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %bytes = arith.constant {ITEMS * OUTPUT_ROW_BYTES} : index
  %cleared = arith.constant 0 : i8
  scf.for %at = %zero to %bytes step %one {{
    memref.store %cleared, %device[%at] : {OUTPUT}
    memref.store %cleared, %host[%at] : {OUTPUT}
  }}
{checks}
  return
}}"""


def program(kernels: dict[int, Region], uses_device: bool) -> str:
    """Without the device, `@runN` is a second copy for the host."""
    parts = []
    for number, kernel in kernels.items():
        run = on_device(number, kernel) if uses_device else on_host(f"run{number}", kernel)
        parts += [run, on_host(f"reference{number}", kernel)]
    allocate = "gpu.alloc host_shared ()" if uses_device else "memref.alloc() {alignment = 64}"
    text = "\n".join([*parts, main(list(kernels), allocate), support()])
    return f"module attributes {{gpu.container_module}} {{\n{text}\n}}\n"
