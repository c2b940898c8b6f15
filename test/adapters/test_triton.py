"""What is particular to Triton."""

import re
from collections import Counter
from pathlib import Path
from unittest import mock

import mlir_hsaco
import pytest
import triton
import triton_kernels
from mlir_hsaco.triton import install, uninstall
from objects import modes, run_python
from triton import knobs
from triton.backends.compiler import GPUTarget
from triton.compiler import make_backend
from triton_kernels import compile_kernel, source_of, target_of

POINTER = triton.MockTensor(triton.language.float32)


def without_gpu():
    driver = mock.Mock()
    driver.get_current_target.return_value = target_of("gfx942")
    return mock.patch("triton.runtime.jit.driver", mock.Mock(active=driver))


def both(name, chip="gfx942", **options):
    own = compile_kernel(name, chip, **options)
    install(on_spill="ignore")
    return own, compile_kernel(name, chip, **options)


def launchable(kernel):
    return {it.name for it in mlir_hsaco.inspect(kernel.kernel).kernels}


def arithmetic(kernel):
    """Counts the instructions whose choice decides how a result is rounded."""
    kinds = re.findall(
        r"^\s*v_(?:pk_|dual_)?(fma|rsq|rcp|sqrt|div_fixup)", kernel.asm["amdgcn"], re.M
    )
    return Counter(kinds)


@pytest.fixture
def users_hook():
    """A hook that records the stages that it sees. The test assigns it."""

    def hook(*arguments):
        if not arguments:
            return hook.key, hook.key
        hook.seen.append(list(arguments[1]))

    hook.seen, hook.key = [], f"user-{id(hook)}"
    yield hook
    uninstall()
    knobs.runtime.add_stages_inspection_hook = None


@pytest.mark.parametrize("is_fused", [False, True])
@pytest.mark.parametrize("name", ["axpy", "inverse_root", "with_call"])
def test_we_fuse_what_triton_fuses(name, is_fused):
    own, ours = both(name, enable_fp_fusion=is_fused)
    assert arithmetic(ours) == arithmetic(own)
    if name == "axpy":
        assert bool(arithmetic(ours)) == is_fused


def test_fp_contract_overrides_tritons_fusion():
    install(fp_contract="off")
    assert not arithmetic(compile_kernel("axpy", enable_fp_fusion=True))


@pytest.mark.parametrize(
    ("chip", "options"),
    [
        ("gfx942", {"allow_flush_denorm": True}),
        ("gfx942", {"waves_per_eu": 2, "num_warps": 8}),
        ("gfx1100", {"wgp_cu_mode": "cu"}),
        ("gfx90a", {}),
        ("gfx950", {}),
        ("gfx1201", {}),
        ("gfx1250", {}),
    ],
)
def test_tritons_options_and_other_chips(chip, options):
    own, ours = both("matmul_64", chip, **options)
    assert modes(ours.kernel) == modes(own.kernel)
    assert ours.metadata._replace(hash="") == own.metadata._replace(hash="")
    preloaded = re.compile(r"kernarg_preload_length (\d+)")
    assert preloaded.findall(ours.asm["amdgcn"]) == preloaded.findall(own.asm["amdgcn"])


def test_helpers_are_inlined_unless_they_say_noinline():
    install()
    llvm_ir = compile_kernel("with_call").asm["llir"]
    assert "s_swappc" in compile_kernel("with_call").asm["amdgcn"]
    backend = make_backend(target_of("gfx942"))
    isa = backend.make_amdgcn(llvm_ir.replace(" noinline", ""), {}, backend.parse_options({}))
    assert "s_swappc" not in isa


def test_the_optimiser_runs_only_if_it_is_asked_for():
    def llvm_ir(**keywords):
        seen = []
        install(on_code_object=lambda code: seen.append(code.llvm_ir), **keywords)
        compile_kernel("with_call")
        return seen[0]

    assert llvm_ir() == llvm_ir(back_end_only=True)
    assert "!dbg" in llvm_ir()
    assert "!dbg" not in llvm_ir(llvm_post_passes="strip")


@pytest.mark.parametrize("is_first", [True, False])
def test_a_users_hook_keeps_working(users_hook, is_first):
    seen = []
    if is_first:
        knobs.runtime.add_stages_inspection_hook = users_hook
    install(on_code_object=seen.append)
    if not is_first:
        knobs.runtime.add_stages_inspection_hook = users_hook
    compile_kernel("axpy")
    users_hook.key += "-changed"
    compile_kernel("axpy")
    assert users_hook.seen == 2 * [["ttir", "ttgir", "llir", "amdgcn", "hsaco"]]
    assert len(seen) == 2
    uninstall()
    assert knobs.runtime.add_stages_inspection_hook is users_hook


def test_assembly_that_a_user_has_edited_is_assembled():
    def add_sleep(backend=None, stages=None, *_):
        if stages is None:
            return "sleep", "sleep"
        make = stages["amdgcn"]
        stages["amdgcn"] = lambda *given: make(*given).replace("s_endpgm", "s_sleep 77\ns_endpgm")

    install()
    original = compile_kernel("axpy")
    with knobs.runtime.scope():
        knobs.runtime.add_stages_inspection_hook = add_sleep
        overridden = compile_kernel("axpy")
    sleep = (0xBF8E0000 + 77).to_bytes(4, "little")
    assert sleep in overridden.kernel and sleep not in original.kernel


def test_nvidias_kernels_keep_their_code_and_their_key():
    def build():
        return triton.compile(source_of("axpy"), target=GPUTarget("cuda", 80, 32))

    own, seen = build(), []
    install(on_code_object=seen.append)
    assert build().hash == own.hash
    with mock.patch.dict("os.environ", TRITON_ALWAYS_COMPILE="1"):
        assert build().asm["cubin"] == own.asm["cubin"]
    assert not seen


def test_a_jit_functions_own_cache_follows_each_install():
    def warm_up():
        return triton_kernels.inverse_root.warmup(POINTER, POINTER, BLOCK=256, grid=(1,))

    with without_gpu():
        own = warm_up()
        install()
        ours = warm_up()
        assert ours.kernel != own.kernel and warm_up() is ours
        install(opt_level=0)
        assert warm_up().kernel != ours.kernel
        uninstall()
        assert warm_up() is own


def test_the_autotuners_cache_has_our_key():
    own = make_backend(target_of("gfx942")).hash()
    install()
    assert make_backend(target_of("gfx942")).hash() != own


def test_a_spill_warns_and_a_retry_spills_no_more():
    def spills(**keywords):
        install(**keywords)
        return (
            mlir_hsaco.inspect(compile_kernel("attention_128", "gfx1100").kernel)
            .kernels[0]
            .vgpr_spills
        )

    with pytest.warns(mlir_hsaco.CompileWarning, match="attention"):
        first = spills()
    with pytest.raises(mlir_hsaco.CompileError, match="spill"):
        spills(on_spill="error")
    assert spills(on_spill="retry") <= first


def test_the_autotuner_skips_a_configuration_that_we_reject():
    def reject_wide(job):
        if '"1,512"' in job.ir:
            job.error("too wide")

    def benchmark(launch, quantiles):
        launch()
        return [1.0, 1.0, 1.0]

    configurations = [triton.Config({"BLOCK": 512}, num_warps=count) for count in (8, 4)]
    tuned = triton.autotune(configurations, [], do_bench=benchmark)(triton_kernels.inverse_root)
    install(before_link=reject_wide)
    with without_gpu():
        tuned.run(POINTER, POINTER, grid=(1,), warmup=True)
    assert tuned.best_config.num_warps == 4


def test_tritons_environment_variables(monkeypatch, capsys):
    install()
    plain = compile_kernel("axpy").kernel
    monkeypatch.setenv("DISABLE_LLVM_OPT", "amdgpu-waitcnt-forcezero")
    monkeypatch.setenv("AMDGCN_ENABLE_DUMP", "1")
    listed = compile_kernel("axpy")
    assert listed.kernel != plain
    assert listed.asm["amdgcn"] in capsys.readouterr().out
    monkeypatch.setenv("DISABLE_LLVM_OPT", "1")
    assert compile_kernel("axpy").kernel not in (plain, listed.kernel)
    monkeypatch.setenv("TRITON_SWAP_MIR", "folder")
    with pytest.raises(ValueError, match="need Triton's own back end"):
        compile_kernel("softmax")


def test_the_address_sanitizer(monkeypatch):
    monkeypatch.setenv("TRITON_ENABLE_ASAN", "1")
    own, ours = both("axpy")
    assert mlir_hsaco.inspect(ours.kernel).chip == "gfx942:xnack+"
    assert launchable(ours) == launchable(own)
    assert "__asan_report" in ours.asm["amdgcn"]


def test_the_manuals_example(tmp_path):
    manual = (Path(__file__).parents[2] / "README.md").read_text()
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert re.search(r"^\s*scale\b", run_python(example, tmp_path), re.MULTILINE)
