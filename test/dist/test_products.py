"""The command, the C library and the wheel, on a machine with no LLVM and no ROCm."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from inputs import DIST, HERE, SCALE, SOFTPLUS, run, run_python

import mlir_hsaco

COMMAND, LIBRARY = DIST / "mlir-hsaco", DIST / "libmlir_hsaco_c.so"
EXTENSION = Path(mlir_hsaco._native.__file__)
(WHEEL,) = DIST.glob("*.whl")


def build(source, program):
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{DIST}/include"]
    run("cc", *flags, HERE / source, "-o", program, LIBRARY, f"-Wl,-rpath,{DIST}")
    return program


def test_the_machine_has_no_llvm_and_the_libraries_are_built_in():
    assert not list(Path("/usr/lib").glob("llvm-*/*"))
    for command in [COMMAND, "mlir-hsaco"]:
        info = run(command, "info").decode()
        assert re.search(r"^LLVM .*\(static\)$", info, re.M)
        assert re.search(r"^device libraries +built-in$", info, re.M)


@pytest.mark.parametrize("chip", ["gfx90a", "gfx942", "gfx1100"])
@pytest.mark.parametrize("name", ["softplus.mlir", "kernel.mlir", "sine.mlir"])
def test_they_give_the_plugins_bytes(name, chip):
    source = HERE / "references" / name
    expected = Path(f"{source}.{chip}").read_bytes()
    for command in [COMMAND, "mlir-hsaco"]:
        assert run(command, source, "--chip", chip, "-O3", "-o", "-") == expected
    assert mlir_hsaco.compile(source, chip=chip, opt_level=3).bytes == expected


def test_the_c_example_builds_with_no_other_header(tmp_path):
    program = build("main.c", tmp_path / "example")
    source = (HERE / "references/kernel.mlir").read_bytes()
    unroll = "--llvm-post-passes=function(loop-unroll<runtime>)"
    expected = run(COMMAND, "-", "--chip=gfx942", "-O3", unroll, input=source)
    assert run(program, input=source) == expected


def test_hooks_in_c(tmp_path):
    program = build("text-hooks.c", tmp_path / "hooks")
    assert run(program) == b"all is well\n"
    expected = (HERE / "references/softplus.mlir.gfx942").read_bytes()
    assert run(program, "-", input=SOFTPLUS.encode()) == expected


@pytest.mark.parametrize("binary", [COMMAND, LIBRARY, EXTENSION])
def test_each_needs_and_exports_little(binary):
    needed = re.findall(r"NEEDED.*\[(.*?)\.so", run("readelf", "-d", binary).decode())
    assert {it for it in needed if not it.startswith("ld-linux")} <= {"libc", "libm", "libgcc_s"}
    symbols = run("nm", "-D", "--defined-only", "-j", binary).decode().split()
    # One with a version is a program's copy of a variable of the C library's.
    assert [it for it in symbols if not re.match("mlirHsaco|PyInit_|.*@GLIBC", it)] == []
    # The names of classes, which their type information keeps.
    contents = binary.read_bytes()
    assert b"GCNTargetMachine" in contents and b"12ROCDLDialectE" in contents
    for other in [b"X86TargetMachine", b"NVPTXTargetMachine", b"SPIRVDialectE", b"TosaDialectE"]:
        assert other not in contents


def test_the_library_exports_what_its_header_declares():
    header = (DIST / "include/mlir-hsaco/compiler.h").read_text()
    exported = run("nm", "-D", "--defined-only", "-j", LIBRARY).decode().split()
    assert set(exported) == set(re.findall(r"(mlirHsaco\w+)\(", header))


def test_the_wheel():
    assert WHEEL.stat().st_size < 60_000_000
    assert "-cp310-abi3-manylinux_" in WHEEL.name
    assert json.loads((HERE / "auditwheel.json").read_text())["overall_tag"] in WHEEL.name
    with zipfile.ZipFile(WHEEL) as wheel:
        assert "mlir_hsaco/py.typed" in wheel.namelist()
        licenses = wheel.read("mlir_hsaco/THIRD-PARTY-LICENSES.txt")
    assert b"Advanced Micro Devices" in licenses
    assert licenses == (DIST / "THIRD-PARTY-LICENSES.txt").read_bytes()


def test_installed_libraries_come_first_unless_unreadable(tmp_path):
    shutil.copy(HERE / "references/empty.bc", tmp_path / "ocml.bc")
    environment = {"ROCM_PATH": str(tmp_path)}
    assert str(tmp_path) in run(COMMAND, "info", env=environment).decode()
    command = [COMMAND, HERE / "softplus.mlir", "--chip=gfx942", "-o", "-"]
    failure = subprocess.run(command, env=environment, capture_output=True)
    assert b"undefined function '__ocml_" in failure.stderr
    assert run(*command, "--rocm-path=built-in", env=environment) == run(*command)

    (tmp_path / "ocml.bc").write_text("damaged")
    assert run(*command, env=environment) == run(*command)


def test_copies_anywhere_share_a_cache(tmp_path):
    copy = shutil.copy(COMMAND, tmp_path / "moved")
    os.utime(copy, (1, 1))
    cache = tmp_path / "cache"
    run(copy, "-", "--chip=gfx906", "--cache-dir", cache, input=SCALE.encode())
    script = f"""if True:
        import inputs, mlir_hsaco
        print(mlir_hsaco.compile(inputs.SCALE, chip="gfx906", cache_dir="{cache}").provenance)"""
    assert run_python(script) == "disk\n"
    run(COMMAND, "-", "--chip=gfx906", "--cache-dir", cache, input=SCALE.encode())
    assert len(list(cache.iterdir())) == 1


def test_a_dump_replays(tmp_path):
    code = mlir_hsaco.compile(SOFTPLUS, chip="gfx942", dump_dir=tmp_path)
    (folder,) = tmp_path.iterdir()
    run("sh", folder / "replay.sh")
    assert (folder / "replay.hsaco").read_bytes() == code.bytes


def test_the_commands_exit_statuses():
    for command in [COMMAND, "mlir-hsaco"]:
        for words, status in [(["--version"], 0), (["missing.mlir"], 1), (["--no-such-flag"], 2)]:
            assert subprocess.run([command, *words], capture_output=True).returncode == status
