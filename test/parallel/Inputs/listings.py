"""listings.py SOURCE FLAG...: checks that both listings compile again to the object's exports, and
the ISA to its instructions and its kernels' resources."""

import json
import re
import subprocess
import sys
from pathlib import Path


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def exports(path):
    """Each one's name, type, binding and visibility."""
    rows = output_of("llvm-readelf", "--dyn-syms", path).splitlines()[4:]
    return sorted((row.split()[-1], *row.split()[3:6]) for row in rows)


def functions(path):
    """Each one's name and instructions. The distances to other symbols depend on the layout."""
    text = output_of("llvm-objdump", "-d", "--no-leading-addr", "--no-show-raw-insn", path)
    text = re.sub(r" *//.*", "", text)
    text = re.sub(r"(s_getpc_b64.*\n\s*s_add_u32.*,).*(\n\s*s_addc_u32.*,).*", r"\1\2", text)
    found = re.findall(r"^<(.*)>:\n((?:\t.*\n)*)", text, re.M)
    return sorted(
        (name, re.sub(r"(\t(s_nop 0|s_code_end|\.\.\.)\n)+$", "", code)) for name, code in found
    )


def resources(path):
    kernels = json.loads(output_of("mlir-hsaco", "inspect", "--json", path))["kernels"]
    return sorted(kernels, key=lambda kernel: kernel["name"])


def check_listings(source, flags):
    def make(start, suffix, *more):
        path = Path(source).with_suffix(suffix)
        output_of("mlir-hsaco", start, "--quiet", *flags, *more, "-o", path)
        return path

    direct = make(source, ".hsaco")
    from_isa = make(make(source, ".listed.s", "--emit=isa"), ".isa.hsaco")
    from_llvm = make(make(source, ".listed.ll", "--emit=llvm"), ".llvm.hsaco")
    assert any(code for _, code in functions(direct)), "no instruction was read"
    assert functions(from_isa) == functions(direct), "the ISA has other instructions"
    assert resources(from_isa) == resources(direct), "the ISA has other resources"
    assert exports(from_isa) == exports(direct), "the ISA has other exports"
    assert exports(from_llvm) == exports(direct), "the IR has other exports"


if __name__ == "__main__":
    check_listings(sys.argv[1], sys.argv[2:])
