"""Compiling from Python: sources, options, results and errors."""

import dataclasses
import doctest
import inspect
import io
import os
import pickle
import re
import sys

import mlir_hsaco
import pytest
from inputs import FORCE_WAITS, HERE, SCALE, SOFTPLUS, run, run_python, storing
from mlir_hsaco import CompileError, Compiler, compile, compile_all

CHIP = {"chip": "gfx942"}


def command(source, *flags):
    return run("mlir-hsaco", "-", *flags, input=source.encode())


def test_each_form_of_source(tmp_path):
    class Printable:
        def __str__(self):
            return SCALE

    path = tmp_path / "scale.mlir"
    path.write_text(SCALE)
    expected = compile(SCALE, **CHIP).bytes
    for source in [SCALE.encode(), bytearray(SCALE.encode()), "\ufeff" + SCALE, path, Printable()]:
        assert compile(source, **CHIP).bytes == expected
    for source in [None, 3, [SCALE], object()]:
        with pytest.raises(TypeError, match="expected text"):
            compile(source, **CHIP)


def test_the_language_is_detected_or_given():
    assert compile(storing(1), **CHIP).kernels[0].name == "store"
    assert compile(storing(1), language="llvm", name="a/b.txt", **CHIP).module_name == "b"
    with pytest.raises(CompileError):
        compile(storing(1), language="mlir", **CHIP)
    with pytest.raises(ValueError, match="mlir, llvm or isa"):
        compile(SCALE, language="c")


def test_the_typed_options_are_the_declared_ones():
    _, text = run("mlir-hsaco", "--help").decode().split("Pass options:")
    flags = re.findall(r"^ +(?:-\w, )?--([a-z-]+)", text, re.M)
    assert {flag.replace("-", "_") for flag in flags} == set(mlir_hsaco.Options.__annotations__)


def test_values_become_the_commands_text():
    code = compile(
        SCALE,
        chip="gfx1100",
        waves_per_eu=(1, 2),
        fast_math=True,
        daz=False,
        opt_level=None,
        features=["+wavefrontsize64", "+cumode"],
        function_attributes={"amdgpu-flat-work-group-size": (1, 128)},
        llvm_options={"amdgpu-waitcnt-forcezero": True},
    )
    assert code.kernels[0].max_work_group_size == 128
    flags = "--chip=gfx1100 --waves-per-eu=1,2 --fast-math --daz=false"
    flags += f" --features=+wavefrontsize64,+cumode --llvm-options={FORCE_WAITS}"
    flags += " --function-attributes=amdgpu-flat-work-group-size=1,128"
    assert code.bytes == command(SCALE, *flags.split())


@pytest.mark.parametrize(
    "keywords, kind, text",
    [
        ({"opt_levl": 3}, TypeError, "Did you mean 'opt_level'"),
        ({"optimise_llvm": print}, TypeError, "Did you mean 'optimize_llvm'"),
        ({"before_link": "text"}, TypeError, "must be callable"),
        ({"chip": {942}}, TypeError, "chip cannot be a set"),
        ({"daz": "perhaps"}, ValueError, "daz is 'perhaps'"),
        ({"bundle": True}, ValueError, "mlir_hsaco.bundle"),
        ({"chip": "gfx924"}, CompileError, "Did you mean 'gfx942'"),
        ({"llvm_options": "-help"}, CompileError, "would end the process"),
        ({"llvm_options": "-enable-post-misched=no"}, CompileError, "does not take 'no'"),
    ],
)
def test_a_wrong_keyword(keywords, kind, text, capfd):
    with pytest.raises(kind, match=text):
        compile(SCALE, **(CHIP | keywords))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "source, line, column",
    [
        (SCALE.replace("%old, %factor", "%old, %nothing"), 5, 29),
        (storing(1).replace("ret void", "ret what"), 3, 7),
        (storing(1).replace("ret void", "call void @f()\n  ret void") + "declare void @f()", 3, 3),
        (".text\n  s_nop 0\n  s_nothing v0\n", 3, 3),
    ],
)
def test_an_error_has_its_place(source, line, column):
    with pytest.raises(CompileError) as raised:
        compile(source, name="mine", **CHIP)
    (error,) = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (error.severity, error.file, error.line, error.column) == ("error", "mine", line, column)
    assert str(raised.value) == f"mine:{line}:{column}: error: {error.message}"


def test_warnings_are_values():
    (warning,) = compile(SCALE, chip="gfx1201", ieee_mode=False).warnings
    assert (warning.severity, warning.location) == ("warning", "<source>:1:1")


def test_a_result_shows_its_table():
    code = compile(SCALE.replace("@scale", '@"<b>"'), **CHIP)
    (kernel,) = code.kernels
    assert re.search(rf"VGPRs.*\n  <b> +{kernel.vgprs} ", str(code))
    assert "&lt;b&gt;" in code._repr_html_() and "VGPRs" in code._repr_html_()
    assert bytes(code) == code.bytes and "gfx942" in repr(code)
    factor = mlir_hsaco.Argument(offset=40, size=4, kind="by_value", name="%factor")
    assert kernel.arguments[-1] == factor
    assert [field.name for field in dataclasses.fields(kernel)] == list(code.report["kernels"][0])


def test_several_modules_and_chips():
    source = SCALE + SCALE.replace("@kernels", "@more")
    objects = compile_all(source, chip=["gfx942", "gfx1100"])
    assert [(it.module_name, it.chip) for it in objects] == [
        (module, chip) for module in ["kernels", "more"] for chip in ["gfx942", "gfx1100"]
    ]
    assert all(it.chip in it.isa.splitlines()[0] for it in objects)
    assert mlir_hsaco.bundle(objects[:2]) == command(SCALE, "--chip=gfx942,gfx1100", "--bundle")
    with pytest.raises(ValueError, match="one code object for each chip"):
        mlir_hsaco.bundle(objects)
    with pytest.raises(CompileError, match="compile_all"):
        compile(source, **CHIP)


def test_listings_come_after_a_hit_too():
    compiler = Compiler(chip="gfx908")
    first, hit = compiler.compile(SOFTPLUS), compiler.compile(SOFTPLUS)
    assert (first.provenance, hit.provenance) == ("compiled", "memory")
    assert (compiler.cache_statistics.memory_hits, compiler.cache_statistics.misses) == (1, 1)
    for text, what in [(hit.isa, "isa"), (hit.llvm_ir, "llvm")]:
        assert text.encode() == command(SOFTPLUS, "--chip=gfx908", "--emit", what)


def test_listings_cost_nothing_until_they_are_asked_for():
    script = """if True:
        import os, inputs, mlir_hsaco
        os.dup2(1, 2)
        code = mlir_hsaco.compile(inputs.SCALE, chip="gfx942")
        for _ in range(2):
            print("asking", flush=True)
            code.isa, code.llvm_ir"""
    parts = run_python(script, env={"MLIR_HSACO_LOG": "info"}).split("asking")
    assert [part.count(":codegen: close") for part in parts] == [1, 1, 0]


def test_edited_assembly_compiles():
    isa = compile(storing(12345), **CHIP).isa
    edited = compile(isa.replace("0x3039", "0x303a"))
    assert edited.chip == "gfx942" and edited.llvm_ir == ""
    assert edited.bytes == compile(compile(storing(12346), **CHIP).isa).bytes != compile(isa).bytes


def test_everything_public_has_a_docstring():
    for name in mlir_hsaco.__all__:
        public = getattr(mlir_hsaco, name)
        assert public.__doc__, name
        for key, member in vars(public).items():
            if not key.startswith("_") and (inspect.isroutine(member) or type(member) is property):
                assert member.__doc__, (name, key)
    assert tuple(doctest.testmod(mlir_hsaco)) == (0, 3)


def test_the_types_check_a_users_code(tmp_path):
    user = tmp_path / "user.py"
    user.write_text(
        "import mlir_hsaco\n"
        "code = mlir_hsaco.compile('', chip='gfx942', before_link=lambda job: job.ir)\n"
        "count: int = code.kernels[0].vgprs\n"
        "mlir_hsaco.compile('', opt_level='3')  # type: ignore[arg-type]\n"
        "mlir_hsaco.Compiler(chpi='gfx942')  # type: ignore[call-arg]\n"
    )
    assert b"Success" in run("mypy", "--strict", user, cwd=tmp_path)


# The stand-in for HIP reads a code object with llvm-readelf.
@pytest.mark.needs_llvm
@pytest.mark.parametrize("page", ["README.md", "python.md"])
def test_the_manuals_examples_run(page, tmp_path):
    run("cc", "-shared", "-fPIC", *(HERE / "hip").glob("*.c"), "-o", tmp_path / "libamdhip64.so")
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/softplus.mlir").write_text(SOFTPLUS)
    blocks = re.findall(r"^```python\n(.*?)^```", (HERE / page).read_text(), re.M | re.S)
    # The adapters' tests run that one.
    script = "\n".join(it for it in blocks if "triton" not in it)
    environment = {"LD_LIBRARY_PATH": str(tmp_path), "PATH": os.environ["PATH"]}
    said = run(sys.executable, "-c", script, cwd=tmp_path, env=environment).decode()
    assert "VGPRs" in said
    if page == "python.md":
        assert "hipModuleLaunchKernel(module1, scale, 1x1x1, 64x1x1" in said
        assert "arguments: managed1 00000040" in said


def test_an_open_file_is_read_and_a_name_is_not():
    expected = mlir_hsaco.compile(SCALE, chip="gfx942").bytes
    assert mlir_hsaco.compile(io.StringIO(SCALE), chip="gfx942").bytes == expected
    with pytest.raises(ValueError, match="pass Path"):
        mlir_hsaco.compile("kernels/scale.mlir", chip="gfx942")


def test_what_goes_to_another_process():
    compiler = mlir_hsaco.Compiler(chip="gfx90a", opt_level=1)
    code = pickle.loads(pickle.dumps(compiler)).compile(SCALE)
    assert code.bytes == compiler.compile(SCALE).bytes
    assert pickle.loads(pickle.dumps(code.kernels)) == code.kernels
