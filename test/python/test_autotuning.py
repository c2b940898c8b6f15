"""What an autotuner needs: time limits, listings, inspection, pickles and warnings."""

import pickle
import threading
import warnings

import mlir_hsaco
import pytest
from inputs import SCALE, SOFTPLUS, run_python, slow_modules, spilling, storing
from mlir_hsaco import CompileError, Compiler, CompileWarning, compile, compile_all, inspect

CHIP = {"chip": "gfx942"}


def test_a_timeout_is_a_located_error_and_caches_nothing(tmp_path):
    source = slow_modules(1, 2500)
    with pytest.raises(CompileError, match="stopped at its timeout of 0.2 seconds") as raised:
        compile(source, name="slow.mlir", timeout=0.2, cache_dir=tmp_path, **CHIP)
    assert [it.location for it in raised.value.diagnostics] == ["slow.mlir:1:1"]
    assert not [it for it in tmp_path.rglob("*") if it.is_file()]
    assert compile(source, cache_dir=tmp_path, **CHIP).provenance == "compiled"


def test_a_timeout_changes_neither_the_bytes_nor_the_key():
    source = storing()
    first = compile(source, timeout=300, **CHIP)
    assert compile(source, **CHIP).provenance == "memory"
    assert first.bytes == compile(source, cache=False, **CHIP).bytes


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "soon"])
def test_a_timeout_is_a_number_above_zero(timeout):
    with pytest.raises(ValueError, match="seconds above zero"):
        Compiler(timeout=timeout)


def test_a_timeout_ends_the_wait_for_another_threads_result():
    has_started, may_finish = threading.Event(), threading.Event()

    def hold(job):
        has_started.set()
        may_finish.wait(60)

    source, hooks = storing(), {"before_link": hold, "cache_key": "hold", **CHIP}
    first = threading.Thread(target=compile, args=[source], kwargs=hooks)
    first.start()
    has_started.wait(60)
    with pytest.raises(CompileError, match="timeout"):
        compile(source, timeout=0.1, **hooks)
    assert first.is_alive()
    may_finish.set()
    first.join()


def test_signal_handlers_run_within_the_back_end_and_may_compile():
    script = """if True:
        import signal, inputs, mlir_hsaco
        source, sizes = inputs.slow_modules(1, 2500), []
        arm = lambda job: signal.setitimer(signal.ITIMER_REAL, 0.03)
        def handle(*_):
            sizes.append(len(mlir_hsaco.compile(inputs.storing(), chip="gfx90a").bytes))
            arm(None)
        signal.signal(signal.SIGALRM, handle)
        code = mlir_hsaco.compile(source, chip="gfx942", after_optimize=arm)
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        print(len(sizes) > 4, code.bytes == mlir_hsaco.compile(source, chip="gfx942").bytes)"""
    assert run_python(script) == "True True\n"


@pytest.mark.parametrize("options", [{}, {"debug_info": True}, {"opt_level": 0}])
def test_listings_come_with_the_same_bytes_from_one_compilation(options):
    compiler = Compiler(listings=True, **options, **CHIP)
    code = compiler.compile(SOFTPLUS)
    assert "s_endpgm" in code.isa
    assert "amdgpu_kernel" in code.llvm_ir
    assert compiler.cache_statistics.misses + compiler.cache_statistics.memory_hits == 1
    assert code.bytes == compile(SOFTPLUS, **options, **CHIP).bytes
    assert compile(code.isa, on_spill="ignore").kernels[0].vgprs == code.kernels[0].vgprs

    again = compiler.compile(SOFTPLUS)
    assert (again.provenance, again.isa) == ("memory", code.isa)


def test_listings_run_the_back_end_once():
    script = """if True:
        import os, inputs, mlir_hsaco
        os.dup2(1, 2)
        options = {"llvm_options": "-print-after=amdgpu-isel", "listings": True}
        assert mlir_hsaco.compile(inputs.storing(), chip="gfx942", **options).isa"""
    assert run_python(script).count("IR Dump After") == 1


def test_inspect_counts_the_launchs_lds():
    code = compile(SCALE, max_work_group_size=256, **CHIP)
    plain, crowded = (inspect(code.bytes, dynamic_lds_bytes=it) for it in (0, 32768))
    assert (plain.chip, plain.bytes) == ("gfx942", code.bytes)
    assert plain.kernel("scale").vgprs == code.kernel("scale").vgprs
    # Two groups of four waves fit in 64 KB, on four execution units.
    assert (plain.kernels[0].occupancy, crowded.kernels[0].occupancy) == (8, 2)
    assert crowded.kernels[0].occupancy_limit == "lds"
    assert inspect(code.bytes, dynamic_lds_bytes=65537).kernels[0].occupancy == 0
    assert "scale" in str(crowded)
    with pytest.raises(CompileError, match="no listing"):
        _ = plain.isa


def test_inspect_picks_from_a_bundle_and_refuses_the_rest():
    both = mlir_hsaco.bundle(compile_all(SCALE, chip=["gfx942", "gfx1100"]))
    assert inspect(both, chip="gfx1100").kernels[0].wave_size == 32
    with pytest.raises(ValueError, match="are for gfx942, gfx1100"):
        inspect(both)
    with pytest.raises(ValueError, match="dynamic_lds_bytes is -1"):
        inspect(both, dynamic_lds_bytes=-1)
    for data in [b"", b"\x7fELF", compile(SCALE, **CHIP).bytes[:300]]:
        with pytest.raises(CompileError, match="code object"):
            inspect(data)


def test_a_missing_kernel_names_those_that_there_are():
    with pytest.raises(KeyError, match=r"no kernel 'scael'.*\['scale'\]"):
        compile(SCALE, **CHIP).kernel("scael")


@pytest.mark.filterwarnings("ignore::mlir_hsaco.CompileWarning")
@pytest.mark.parametrize("keywords", [{}, {"listings": True}, {"before_link": lambda job: None}])
def test_a_code_object_pickles_whole(keywords):
    code = compile(spilling(), **keywords, **CHIP)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(code))))
    assert code.warnings
    for name in ["bytes", "chip", "module_name", "kernels", "report", "warnings", "isa", "llvm_ir"]:
        assert getattr(copy, name) == getattr(code, name)
    assert str(copy) == str(code)
    assert mlir_hsaco.bundle([copy]) == mlir_hsaco.bundle([code])


def test_warnings_are_issued_at_the_caller_also_on_a_hit():
    for _ in range(2):
        with pytest.warns(CompileWarning, match="kernel 'hoard' spills") as caught:
            code = compile(spilling(), **CHIP)
        assert [(it.filename, it.message.diagnostic) for it in caught] == [
            (__file__, *code.warnings)
        ]
    assert pickle.loads(pickle.dumps(caught[0].message)).diagnostic == code.warnings[0]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        compile(spilling(), on_spill="ignore", **CHIP)
