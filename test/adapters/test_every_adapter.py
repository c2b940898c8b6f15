"""What the three adapters have in common, through each project's own front end."""

import importlib
from types import SimpleNamespace

import environment
import mlir_hsaco
import pytest
from objects import modes, run_python, write_library

PROJECTS = ["triton", "flydsl", "tinygrad"]
FORCE_WAITS = "-amdgpu-waitcnt-forcezero"


def load(name):
    adapter = importlib.import_module(f"mlir_hsaco.{name}")
    kernels = importlib.import_module(f"{name}_kernels")
    return SimpleNamespace(name=name, **vars(adapter) | {"build": kernels.build})


@pytest.fixture(params=PROJECTS)
def project(request):
    return load(request.param)


def every_kernel():
    return [
        (it, name) for it in PROJECTS for name in importlib.import_module(f"{it}_kernels").KERNELS
    ]


def needs_own_back_end(name):
    if lack := environment.lack_of(name):
        pytest.skip(lack)


def launch_interface(data):
    (kernel,) = mlir_hsaco.inspect(data).kernels
    explicit = [(it.offset, it.size, it.kind) for it in kernel.arguments if "hidden" not in it.kind]
    return kernel.name, explicit, kernel.lds_bytes, kernel.max_work_group_size, modes(data)


@pytest.mark.parametrize("chip", environment.CHIPS)
@pytest.mark.parametrize(("name", "kernel"), every_kernel())
def test_a_kernel_is_ours_and_launches_like_the_projects_own(name, kernel, chip):
    project, seen = load(name), []
    project.install(on_code_object=seen.append, on_spill="ignore")
    ours = project.build(kernel, chip)
    assert [(code.bytes, code.chip) for code in seen] == [(ours, chip)]

    needs_own_back_end(name)
    project.uninstall()
    own = project.build(kernel, chip)
    assert own != ours
    assert launch_interface(own) == launch_interface(ours)


def test_a_second_install_replaces_the_first(project):
    project.install()
    plain = project.build("axpy", "gfx942")
    project.install(llvm_options=FORCE_WAITS)
    assert project.build("axpy", "gfx942") != plain
    project.install()
    assert project.build("axpy", "gfx942") == plain


def test_one_uninstall_undoes_any_number_of_installs(project):
    needs_own_back_end(project.name)
    own = project.build("axpy", "gfx942")
    project.install()
    project.install(opt_level=1)
    project.uninstall()
    assert (
        importlib.import_module(f"{project.name}_kernels").prepare_step("axpy", "gfx942")() == own
    )
    project.uninstall()


def test_a_refused_install_leaves_the_last_one_in_place(project):
    seen = []
    project.install(on_code_object=seen.append)
    with pytest.raises(TypeError, match="Did you mean 'opt_level'"):
        project.install(optlevel=1)
    project.build("axpy", "gfx942")
    assert len(seen) == 1


def test_every_hook_runs(project):
    order = []
    names = ["before_link", "optimize_llvm", "after_optimize", "on_code_object"]

    def hook(name):
        def run(subject):
            order.append(name)
            if name == "optimize_llvm":
                subject.run_default_pipeline()

        return run

    project.install(**{name: hook(name) for name in names})
    project.build("axpy", "gfx942")
    assert order == names


def test_a_hooks_exception_reaches_the_caller(project):
    def fail(job):
        raise LookupError("from the hook")

    project.install(after_optimize=fail)
    with pytest.raises(LookupError, match="from the hook"):
        project.build("axpy", "gfx942")


def compiles(project, **keywords):
    """Whether we are asked for a kernel. `on_code_object` runs even if our own cache has it."""
    seen = []
    project.install(on_code_object=seen.append, **keywords)
    project.build("axpy", "gfx942")
    return bool(seen)


def test_the_projects_cache_follows_our_options_and_the_hooks_key(project):
    assert compiles(project, cache_key="a")
    assert not compiles(project, cache_key="a")
    assert not compiles(project, cache_key="a", timeout=60)
    assert compiles(project, cache_key="b")
    assert compiles(project, cache_key="a", schedule="max-ilp")


def test_hooks_without_a_key_share_nothing_between_installs(project):
    assert compiles(project)
    assert compiles(project)


def test_the_projects_cache_follows_a_librarys_contents(project, tmp_path):
    library, seen = tmp_path / "library.bc", []
    write_library(library, 2.0)
    project.install(on_code_object=seen.append, cache_key="library", link_bitcode=library)
    for _ in range(2):
        project.build("axpy", "gfx942")
    assert len(seen) == 1
    write_library(library, 16.0)
    project.build("axpy", "gfx942")
    assert len(seen) == 2


def test_the_projects_disk_cache_serves_another_process(project, tmp_path):
    program = f"""
import mlir_hsaco.{project.name} as adapter, {project.name}_kernels as kernels
adapter.install(on_code_object=lambda code: print("compiled"), cache_key="shared")
kernels.build("axpy", "gfx942")
"""
    assert [run_python(program, tmp_path) for _ in range(2)] == ["compiled\n", ""]
