"""The command, the C library and the wheel on glibc 2.28. run.sh has unpacked it."""

import re

import pytest
from inputs import HERE, SOFTPLUS, run
from products import BINARIES, COMMAND, WHEEL, build

SYSROOT = HERE / "inputs/x86_64-conda-linux-gnu/sysroot"
LIBRARY_PATH = f"{SYSROOT}/lib64:{HERE}/old/lib"
LOADER = [SYSROOT / "lib64/ld-2.28.so", "--inhibit-cache", "--library-path", LIBRARY_PATH]
OLD_PYTHON = HERE / "old/bin/python3.10"
# What the manylinux_2_28 policy allows.
NEWEST = {"GLIBC": (2, 28), "GCC": (7, 0, 0)}


def compile_softplus(*loader):
    return run(*loader, COMMAND, "-", "--chip=gfx942", "-O3", input=SOFTPLUS.encode())


def test_the_wheel_is_tagged_for_it():
    assert WHEEL.name.endswith("-manylinux_2_28_x86_64.whl")


@pytest.mark.parametrize("binary", BINARIES)
def test_no_symbol_is_too_new(binary):
    _, needs = run("readelf", "--version-info", binary).decode().split("Version needs section")
    versions = re.findall(r"Name: (\w+?)_(\S+)", needs)
    assert versions
    for library, version in versions:
        assert tuple(map(int, version.split("."))) <= NEWEST[library]


def test_the_command():
    loaded = re.findall(r"=> (\S+)", run(*LOADER, "--list", COMMAND).decode())
    assert loaded and all(path.startswith(str(HERE)) for path in loaded)
    assert compile_softplus(*LOADER) == compile_softplus()


def test_a_c_program_links_and_runs(tmp_path):
    libraries = SYSROOT / "usr/lib64"
    flags = [f"--sysroot={SYSROOT}", f"-B{libraries}", f"-L{libraries}", f"-L{HERE}/old/lib"]
    # The sysroot has no headers of the kernel's.
    flags += ["-idirafter/usr/include", f"-Wl,-rpath-link,{LIBRARY_PATH}"]
    program = build("text-hooks.c", tmp_path / "hooks", *flags)
    assert run(*LOADER, program) == b"all is well\n"
    assert run(*LOADER, program, "-", input=SOFTPLUS.encode()) == compile_softplus()


def test_the_wheel():
    script = f"""if True:
        import os, sys, mlir_hsaco
        code = mlir_hsaco.compile(sys.stdin.read(), chip="gfx942", opt_level=3)
        assert os.confstr("CS_GNU_LIBC_VERSION") == "glibc 2.28"
        for line in open("/proc/self/maps"):
            assert ".so" not in line or {str(HERE)!r} in line, line
        sys.stdout.buffer.write(code.bytes)"""
    assert run(OLD_PYTHON, "-c", script, input=SOFTPLUS.encode()) == compile_softplus()
