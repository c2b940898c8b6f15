"""The adapters, without the projects that they adapt. test/adapters has those."""

import importlib
import sys
from types import SimpleNamespace

import pytest
from inputs import run_python, storing
from mlir_hsaco._adapter import BackEnd

PROJECTS = ["triton", "flydsl", "tinygrad"]
IDLE = "define amdgpu_kernel void @idle() { ret void }"


def key(**keywords):
    return BackEnd("triton", keywords).key


def test_importing_us_imports_none_of_the_projects(tmp_path):
    for project in PROJECTS:
        (tmp_path / f"{project}.py").write_text("raise SystemExit('imported')")
    modules = ", ".join(f"mlir_hsaco.{project}" for project in PROJECTS)
    run_python(f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import {modules}")


@pytest.mark.parametrize("project", PROJECTS)
def test_a_missing_project_is_named(project, monkeypatch):
    monkeypatch.setitem(sys.modules, project, None)
    adapter = importlib.import_module(f"mlir_hsaco.{project}")
    with pytest.raises(ModuleNotFoundError, match=f"not installed. Run: pip install '{project}=="):
        adapter.install()
    adapter.uninstall()


@pytest.mark.parametrize("version", ["0.1.0", "3.90.0", "0.50", "99.0.0+git1234", "unknown"])
@pytest.mark.parametrize("project", PROJECTS)
def test_another_version_is_refused_with_the_supported_ones(project, version, monkeypatch):
    monkeypatch.setitem(sys.modules, project, SimpleNamespace(__version__=version))
    adapter = importlib.import_module(f"mlir_hsaco.{project}")
    with pytest.raises(ImportError) as raised:
        adapter.install()
    assert f"supports {project} {adapter.SUPPORTED[0]}.x, but found {version}" in str(raised.value)


@pytest.mark.parametrize(
    ("keywords", "kind", "message"),
    [
        ({"chip": "gfx942"}, ValueError, "triton chooses it"),
        ({"dynamic_lds_threshold": 0}, ValueError, "would not allocate"),
        ({"opt_level": "high"}, ValueError, "high"),
        ({"opt_level": 9}, ValueError, "level 9"),
        ({"llvm_options": ["-no-such-option"]}, ValueError, "no-such-option"),
        ({"features": "+wavefrontsize64"}, ValueError, "wave size"),
        ({"optlevel": 3}, TypeError, "Did you mean"),
        ({"before_link": 3}, TypeError, "callable"),
        ({"link_bitcode": "missing.bc"}, FileNotFoundError, "missing.bc"),
    ],
)
def test_a_mistake_shows_at_install(keywords, kind, message):
    with pytest.raises(kind, match=message):
        key(**keywords)


def test_the_key_follows_what_affects_the_code():
    assert key(opt_level=1, daz=True) == key(daz=True, opt_level=1, schedule=None, timeout=5)
    keys = [
        key(),
        key(opt_level=1),
        key(before_link=print, cache_key="a"),
        key(before_link=print, cache_key="b"),
        key(on_code_object=print, cache_key="a"),
    ]
    assert len(set(keys)) == len(keys)


def test_the_key_is_the_same_in_another_process():
    program = "from mlir_hsaco._adapter import BackEnd; "
    run_python(program + f"assert BackEnd('triton', dict(daz=True)).key == {key(daz=True)!r}")


def test_the_key_follows_our_build(monkeypatch):
    before = key()
    monkeypatch.setattr("mlir_hsaco._adapter.build_digest", lambda: "another")
    assert key() != before


@pytest.mark.parametrize(
    "keywords", [{"on_code_object": print}, {"cache": False}, {"dump_dir": "d"}]
)
def test_what_cannot_be_cached_gets_a_key_of_its_own(keywords):
    assert key(**keywords) != key(**keywords)


def test_the_key_follows_a_librarys_contents_and_not_its_path(tmp_path):
    first, second = tmp_path / "first.ll", tmp_path / "second.ll"
    first.write_text("; one")
    second.write_text("; one")
    back_end = BackEnd("triton", {"link_bitcode": first})
    assert back_end.key == key(link_bitcode=[second])
    first.write_text("; another")
    assert back_end.key != key(link_bitcode=[second])


def test_a_users_features_join_the_projects_and_other_options_replace_them():
    back_end = BackEnd("tinygrad", {"features": "+precise-memory", "code_object_version": 5})
    defaults = {"chip": "gfx1100", "features": "+cumode", "code_object_version": 6}
    code = back_end.compile(storing(), "store.ll", "llvm", **defaults)
    assert "s_waitcnt_vscnt" in code.isa
    assert ".amdhsa_workgroup_processor_mode 0" in code.isa
    assert ".amdhsa_code_object_version 5" in code.isa
