"""What sets the release apart from the files of `make dist`."""

import re
import sys

import pytest
from inputs import HERE, run
from products import BINARIES, COMMAND, WHEEL

(DEVICE_LIBRARIES,) = HERE.glob("inputs/usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode")


def test_an_index_accepts_its_size():
    assert WHEEL.stat().st_size < 100_000_000


def test_it_has_llvm_23():
    assert re.search(r"^LLVM +23\..*\(static\)$", run(COMMAND, "info").decode(), re.M)


@pytest.mark.parametrize("binary", BINARIES)
def test_it_is_profile_optimised(binary):
    assert b".bolt.org.text" in run("readelf", "--sections", "--wide", binary)


@pytest.mark.parametrize("binary", BINARIES)
def test_it_carries_the_pinned_device_libraries(binary):
    contents = binary.read_bytes()
    for name in ["ocml.bc", "ockl.bc", "opencl.bc", "hip.bc"]:
        is_carried = (DEVICE_LIBRARIES / name).read_bytes() in contents
        assert is_carried, name


@pytest.mark.parametrize("command", [COMMAND, HERE / "venv/bin/mlir-hsaco"])
def test_only_rocm_path_replaces_them(command):
    def libraries_in_use(*flags, **environment):
        info = run(command, "info", *flags, env=environment).decode()
        return re.search(r"^device libraries +(.*)$", info, re.M)[1]

    installed = str(DEVICE_LIBRARIES)
    assert libraries_in_use(ROCM_PATH=installed, HIP_DEVICE_LIB_PATH=installed) == "built-in"
    assert libraries_in_use("--rocm-path", installed) == installed


@pytest.mark.parametrize("chip", ["gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201"])
def test_they_link(chip):
    flags = [HERE / "sine.mlir", "--chip", chip, "-o", "-"]
    assert run(COMMAND, *flags) == run(COMMAND, *flags, "--rocm-path", DEVICE_LIBRARIES)


def test_the_examples_of_its_page_run(tmp_path):
    page = (HERE / "index-page.md").read_text()
    # Triton reads a kernel's source from its file.
    script = tmp_path / "examples.py"
    script.write_text("\n".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)))
    assert b"VGPRs" in run(sys.executable, script, cwd=tmp_path)
