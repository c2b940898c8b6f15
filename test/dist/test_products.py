"""The command, the C library and the wheel, on a machine with no LLVM and no ROCm."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from inputs import HERE, SCALE, SOFTPLUS, run, run_python
from products import COMMAND, WHEEL, build

import mlir_hsaco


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


def test_the_wheel_is_small():
    assert WHEEL.stat().st_size < 60_000_000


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
    assert len(list(cache.glob("*.hsaco-cache"))) == 1


def test_a_dump_replays(tmp_path):
    code = mlir_hsaco.compile(SOFTPLUS, chip="gfx942", dump_dir=tmp_path)
    (folder,) = tmp_path.iterdir()
    run("sh", folder / "replay.sh")
    assert (folder / "replay.hsaco").read_bytes() == code.bytes


def test_the_commands_exit_statuses():
    for command in [COMMAND, "mlir-hsaco"]:
        for words, status in [(["--version"], 0), (["missing.mlir"], 1), (["--no-such-flag"], 2)]:
            assert subprocess.run([command, *words], capture_output=True).returncode == status
