"""What the files need, export and say of themselves. `make test-release` runs these too."""

import json
import re
import zipfile

import pytest
from inputs import DIST, HERE, run
from products import BINARIES, COMMAND, LIBRARY, WHEEL

# Before 2.34, glibc came as several libraries.
GLIBC = {"libc", "libm", "libdl", "libpthread", "librt", "libutil"}
LICENSES = (DIST / "THIRD-PARTY-LICENSES.txt").read_bytes()


def read_from_wheel(pattern):
    with zipfile.ZipFile(WHEEL) as wheel:
        (name,) = [it for it in wheel.namelist() if re.fullmatch(pattern, it)]
        return wheel.read(name)


def license_sections():
    _, *parts = re.split(r"^==== (.*) ====$", LICENSES.decode(), flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("binary", BINARIES)
def test_each_needs_and_exports_little(binary):
    needed = re.findall(r"NEEDED.*\[(.*?)\.so", run("readelf", "-d", binary).decode())
    assert {it for it in needed if not it.startswith("ld-linux")} <= GLIBC | {"libgcc_s"}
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


def test_the_wheel_has_the_tag_that_it_earns():
    assert "-cp310-abi3-manylinux_" in WHEEL.name
    earned = json.loads((HERE / "auditwheel.json").read_text())["overall_tag"]
    minor_version = re.compile(r"manylinux_2_(\d+)_")
    assert int(minor_version.search(earned)[1]) <= int(minor_version.search(WHEEL.name)[1])
    assert read_from_wheel("mlir_hsaco/py.typed") is not None


def test_an_index_can_show_the_wheels_page():
    run("twine", "check", "--strict", WHEEL)
    _, page = read_from_wheel(r".*\.dist-info/METADATA").decode().split("\n\n", 1)
    assert "pip install mlir-hsaco" in page
    # An index has no other page for a relative link to reach.
    assert re.findall(r"\]\((?!https://).*?\)", page) == []


def test_each_product_has_the_same_licences():
    assert read_from_wheel("mlir_hsaco/THIRD-PARTY-LICENSES.txt") == LICENSES
    assert read_from_wheel(r".*\.dist-info/licenses/LICENSE") == (DIST / "LICENSE").read_bytes()
    for command in [COMMAND, "mlir-hsaco"]:
        assert run(command, "info", "--licenses") == LICENSES


@pytest.mark.parametrize(
    ("title", "owner"),
    [
        ("The ROCm device libraries", "Advanced Micro Devices"),
        ("LLVM, MLIR and lld", "Henry Spencer"),
        ("Zstandard", "Yann Collet|Meta Platforms|Facebook"),
        ("zlib", "Mark Adler"),
        ("GCC's libstdc++ and libgcc", "Free Software Foundation"),
        ("Rust's standard library", "The Rust Project"),
    ],
)
def test_each_library_has_its_own_notice(title, owner):
    assert re.search(owner, license_sections()[title])


@pytest.mark.parametrize("binary", BINARIES)
def test_each_crate_in_a_binary_has_its_licence(binary):
    # A panic's location has the folder that cargo unpacked the crate in.
    found = re.findall(rb"/registry/src/[^/]+/([\w-]+?)-(\d+\.\d[^/]*)/", binary.read_bytes())
    crates = {f"The crate {name.decode()} {version.decode()}" for name, version in found}
    assert len(crates) >= 5
    sections = license_sections()
    for crate in crates:
        assert "Licence: " in sections[crate]
