"""What is particular to FlyDSL."""

import re
from unittest import mock

import environment
import flydsl_kernels
import mlir_hsaco
import pytest
from flydsl_kernels import compile_kernel, flyc, fx, jit_function, object_of, run_launcher
from mlir_hsaco.flydsl import install
from objects import write_library


def compiled(name, **hints):
    seen = []
    install(on_code_object=seen.append)
    compile_kernel(name, **hints)
    return seen[0]


def test_the_host_code_is_flydsls_own():
    if lack := environment.lack_of("flydsl"):
        pytest.skip(lack)

    def without_object():
        return re.sub(r"(#gpu.object<#rocdl.target<.*?>),.*", r"\1", compile_kernel("axpy").ir)

    own = without_object()
    install()
    assert without_object() == own


def test_flydsls_rocm_is_not_needed(monkeypatch, tmp_path):
    monkeypatch.setenv("ROCM_PATH", str(tmp_path))
    assert "__ocml" not in compiled("library_math").isa


@pytest.mark.parametrize("hint", ["fast_fp_math", "unsafe_fp_math"])
def test_float_hints_leave_the_denormal_mode_alone(hint):
    isa = compiled("library_math", **{hint: True}).isa
    assert "float_denorm_mode_32 3" in isa
    assert "__oclc" not in isa


def test_fast_math_drops_the_libraries_tests_for_infinity():
    # Without flags on its instructions, only the libraries' switches differ.
    plain = compiled("library_math")
    fast = compiled("library_math", fast_fp_math=True, fastmath=None)
    assert fast.kernels[0].code_bytes < plain.kernels[0].code_bytes


def test_compile_hints_are_followed():
    plain = compiled("register_tile")
    assert compiled("register_tile", llvm_options={"enable-misched": False}).bytes != plain.bytes
    assert compiled("axpy", waves_per_eu=(2, 2)).kernels[0].occupancy == 2


def test_a_kernels_own_bitcode_is_linked(tmp_path):
    from flydsl.compiler.extern_link import ExternFunction

    library = tmp_path / "library.bc"
    write_library(library, 1234.0)
    scale = ExternFunction("scale", ["float32"], "float32", bitcode_path=str(library))

    @flyc.kernel
    def scaled(out: fx.Pointer, x: fx.Pointer):
        out[0] = scale(x[0])

    seen = []
    install(on_code_object=seen.append)
    artifact = run_launcher(flydsl_kernels.make_launcher(scaled, 2))
    assert "0x449a4000" in seen[0].isa
    assert "#fly.explicit_module" in artifact.ir


def test_two_kernels_share_a_code_object():
    @flyc.jit
    def launch(out: fx.Pointer, x: fx.Pointer, y: fx.Pointer):
        flydsl_kernels.axpy(out, x, y).launch(grid=(1, 1, 1), block=(256, 1, 1))
        flydsl_kernels.gelu(out, x).launch(grid=(1, 1, 1), block=(256, 1, 1))

    install()
    assert len(mlir_hsaco.inspect(object_of(run_launcher(launch))).kernels) == 2


def test_a_launcher_without_a_kernel():
    @flyc.jit
    def launch(out: fx.Pointer, x: fx.Pointer, y: fx.Pointer):
        pass

    install()
    run_launcher(launch)


@pytest.mark.parametrize("variable", ["FLYDSL_DUMP_IR", "FLYDSL_DEBUG_DUMP_ASM"])
def test_the_dumped_isa_is_ours(variable, monkeypatch, tmp_path):
    monkeypatch.setenv(variable, "1")
    monkeypatch.setenv("FLYDSL_DUMP_DIR", str(tmp_path))
    isa = compiled("axpy").isa
    assert [path.read_text() for path in tmp_path.rglob("*final_isa.s")] == [isa]


def test_debug_information_names_the_python_source(monkeypatch):
    monkeypatch.setenv("FLYDSL_DEBUG_ENABLE_DEBUG_INFO", "1")
    assert b"flydsl_kernels.py" in compiled("axpy").bytes


def test_another_vendors_passes_are_left_alone():
    backend = mock.Mock()
    backend.target.backend = "other"
    backend.pipeline_fragments.return_value = ["canonicalize", "gpu-module-to-binary"]
    install()
    config = jit_function._pipeline_fragments_for_mode(backend, compile_hints={})
    assert config.fragments == ["canonicalize", "gpu-module-to-binary"]


def test_the_autotuners_cache_has_our_key():
    with flydsl_kernels.on_chip("gfx942"):
        install()
        first = jit_function._flydsl_key()
        install(opt_level=3)
        assert jit_function._flydsl_key() != first


def test_an_intrinsic_without_an_instruction_calls_the_library():
    @flyc.kernel
    def activate(out: fx.Pointer, x: fx.Pointer):
        out[0] = fx.tanh(x[0])

    seen = []
    install(on_code_object=seen.append)
    run_launcher(flydsl_kernels.make_launcher(activate, 2))
    assert "v_exp_f32" in seen[0].isa
