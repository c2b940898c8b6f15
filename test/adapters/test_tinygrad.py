"""What is particular to tinygrad."""

import pickle

import mlir_hsaco
import pytest
from mlir_hsaco.tinygrad import install, uninstall
from objects import modes, run_python
from tinygrad import Context, Device
from tinygrad.device import Compiled, CompileError
from tinygrad.helpers import PARALLEL
from tinygrad.renderer import Renderer
from tinygrad.renderer.llvmir import AMDLLVMRenderer
from tinygrad.runtime.support.elf import elf_loader
from tinygrad_kernels import KERNELS, build, on_chip

KERNEL = """
DATA
define amdgpu_kernel void @k(ptr addrspace(1) PRELOAD %out, i32 %i) {
  %at = getelementptr i64, ptr addrspace(1) @data, i32 %i
  %value = load volatile i64, ptr addrspace(1) %at
  store i64 %value, ptr addrspace(1) %out
  ret void
}
"""
TABLE = "@data = internal addrspace(1) constant [4 x i64] [i64 3, i64 1, i64 4, i64 15]"


def renderer(chip="gfx942"):
    with on_chip(chip):
        return Device["NULL"].renderer


def compile_text(data, preload=""):
    return renderer().compiler.compile(KERNEL.replace("DATA", data).replace("PRELOAD", preload))


def entry_of(data):
    """Where in .text tinygrad's loader would start the kernel."""
    image, sections, relocations = elf_loader(data)
    assert not relocations
    address = {it.name: it.header.sh_addr for it in sections}
    descriptor = address[".rodata"]
    offset = int.from_bytes(image[descriptor + 16 : descriptor + 24], "little", signed=True)
    return descriptor + offset - address[".text"]


@pytest.mark.parametrize("name", KERNELS)
def test_tinygrads_loader_finds_the_kernel(name):
    install()
    assert entry_of(build(name, "gfx942")) == 0


@pytest.mark.parametrize("keywords", [{"opt_level": 0}, {"back_end_only": True}])
def test_unoptimised_code_can_be_launched(keywords):
    install(on_spill="ignore", **keywords)
    assert entry_of(build("row_sum", "gfx1100")) == 0


def test_a_hook_that_needs_the_queue_is_an_error():
    def read_queue(job):
        use = "%q = call ptr addrspace(4) @llvm.amdgcn.queue.ptr()"
        job.ir = job.ir.replace(
            "ret void", f"{use}\nload volatile i8, ptr addrspace(4) %q\nret void"
        )

    install(before_link=read_queue)
    with pytest.raises(CompileError, match="SGPRs that tinygrad does not set"):
        compile_text(TABLE)


def test_a_table_does_not_displace_the_descriptor():
    install()
    assert entry_of(compile_text(TABLE)) == 0


@pytest.mark.parametrize(
    ("data", "preload", "reason"),
    [
        (TABLE, "inreg", "preloaded arguments"),
        ("@data = addrspace(1) global ptr addrspace(1) @data", "", "does not relocate"),
        ("@data = hidden addrspace(1) global [64 x i64] zeroinitializer", "", "does not allocate"),
        (f"{TABLE}\ndefine amdgpu_kernel void @second() {{ ret void }}", "", "2 kernels"),
    ],
)
def test_what_tinygrad_cannot_launch_is_an_error(data, preload, reason):
    install()
    with pytest.raises(CompileError, match=reason):
        compile_text(data, preload)


def test_a_mistake_raises_tinygrads_error():
    install()
    with pytest.raises(CompileError, match=r"k\.ll:\d+:\d+: error") as raised:
        compile_text("")
    assert isinstance(raised.value.__cause__, mlir_hsaco.CompileError)


def test_features_are_added_to_cumode():
    install(features="+precise-memory")
    assert modes(build("axpy", "gfx1100"))["work-group processor"] == 0


def test_preloading_is_refused():
    with pytest.raises(ValueError, match="kernarg_preload"):
        install(kernarg_preload=True)


def test_the_amd_device_takes_the_llvm_renderer_unless_dev_names_another():
    class HIPRenderer(Renderer):
        pass

    def choice(kind, setting):
        device = Compiled(kind, None, [HIPRenderer, AMDLLVMRenderer], None, arch="gfx1100")
        with Context(DEV=setting):
            return device.renderer

    install()
    for setting in ("AMD", "AMD:LLVM", "CPU"):
        assert "mlir_hsaco" in choice("AMD", setting).compiler.cachekey
    assert type(choice("AMD", "AMD:HIP")) is HIPRenderer
    assert type(choice("NV", "NV")) is HIPRenderer
    uninstall()
    assert type(choice("AMD", "AMD")) is HIPRenderer


def test_the_renderer_and_the_compiler_pickle():
    install(opt_level=1)
    original, expected = renderer(), compile_text(TABLE)
    pickles = pickle.dumps(original), pickle.dumps(original.compiler)
    uninstall()
    copy, compiler = map(pickle.loads, pickles)
    assert type(copy) is type(original)
    assert compiler.cachekey == copy.compiler.cachekey == original.compiler.cachekey
    assert compiler.compile(KERNEL.replace("DATA", TABLE).replace("PRELOAD", "")) == expected


def test_hooks_turn_the_workers_off_until_uninstall():
    with Context(PARALLEL=3):
        install(on_code_object=print)
        assert PARALLEL.value == 0
        uninstall()
        assert PARALLEL.value == 3


SEVERAL_KERNELS = """
import os
os.environ.update(DEV="NULL:AMDLLVM:gfx942", PARALLEL="2", CCACHE="0", LLVM_PATH=os.devnull)
import mlir_hsaco.tinygrad
from tinygrad import Context, Tensor
from tinygrad.engine import worker
"""


def test_the_workers_compile_with_our_options(tmp_path):
    program = """
mlir_hsaco.tinygrad.install(report_dir="reports")
Tensor.empty(64, 64).softmax().realize()
print(worker.worker_pool is not None, len(os.listdir("reports")) > 1)
"""
    assert run_python(SEVERAL_KERNELS + program, tmp_path) == "True True\n"


def test_a_hook_that_workers_cannot_import_is_an_error_and_no_hang(tmp_path):
    program = """
def hook(code): pass
mlir_hsaco.tinygrad.install(on_code_object=hook)
try:
    with Context(PARALLEL=2):
        Tensor.empty(64, 64).softmax().realize()
except Exception as error:
    print(error)
"""
    assert "cannot import on_code_object" in run_python(SEVERAL_KERNELS + program, tmp_path)
