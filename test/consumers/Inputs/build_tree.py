"""build_tree.py PREFIX FOLDER: lays an installed LLVM out as a small build tree of llvm-project.

It has no shared library, no clang, no other target and few dialects, and says that it has no RTTI.
"""

import re
import shutil
import sys
from pathlib import Path

OTHER_TARGETS = (
    "AArch64|ARM|AVR|BPF|Hexagon|Lanai|LoongArch|M68k|MSP430|Mips|NVPTX|PowerPC|RISCV|Sparc|SPIRV"
    "|SystemZ|VE|WebAssembly|X86|XCore|Xtensa"
)
LEFT_OUT = re.compile(
    rf"libLLVM({OTHER_TARGETS}|Extensions|LTO)|libMLIR.*(Tosa|EmitC|Shape[A-Z]?Dialect|RegisterAll)"
)

CONFIG = """#!/bin/sh
case "$*" in
  '--version --prefix') "$0" --version && "$0" --prefix ;;
  --prefix | --obj-root) echo '{build}' ;;
  --bindir) echo '{build}/bin' ;;
  --libdir) echo '{build}/lib' ;;
  --includedir) echo '{sources}/llvm/include' ;;
  --has-rtti) echo NO ;;
  --cflags) echo '-I{sources}/llvm/include -I{build}/include' ;;
  --cxxflags) echo "$("$0" --cflags) -std=c++17 -fno-exceptions -fno-rtti" ;;
  *) exec '{prefix}/bin/llvm-config' "$@" ;;
esac
"""


def link(path: Path, target: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def main() -> None:
    prefix, folder = map(Path, sys.argv[1:])
    shutil.rmtree(folder, ignore_errors=True)
    sources, build = folder / "llvm-project", folder / "build"
    for name in ["llvm", "llvm-c", "mlir", "mlir-c", "lld"]:
        project, headers = name.removesuffix("-c"), prefix / "include" / name
        generated = build if project == "llvm" else build / "tools" / project
        for header in filter(Path.is_file, headers.resolve().rglob("*")):
            home = generated if header.suffix == ".inc" else sources / project
            link(home / "include" / name / header.relative_to(headers.resolve()), header)
    for archive in (prefix / "lib").glob("lib*.a"):
        if re.match("lib(LLVM|MLIR|lld)", archive.name) and not LEFT_OUT.match(archive.name):
            link(build / "lib" / archive.name, archive)
    for tool in ["llvm-ar", "llvm-nm", "llvm-objcopy"]:
        link(build / "bin" / tool, prefix / "bin" / tool)
    config = build / "bin" / "llvm-config"
    config.write_text(CONFIG.format(prefix=prefix, sources=sources, build=build))
    config.chmod(0o755)
    (build / "lib" / "cmake" / "mlir").mkdir(parents=True)


if __name__ == "__main__":
    main()
