"""Hooks in Python."""

import re

import pytest
from inputs import FORCE_WAITS, HERE, SCALE, storing
from mlir_hsaco import CompileError, Compiler, compile, compile_all

CHIP = {"chip": "gfx942"}
NAMES = ["before_link", "optimize_llvm", "after_optimize", "on_code_object"]


def noting(calls):
    def hook(name):
        def call(subject):
            calls.append(name)
            if name == "optimize_llvm":
                subject.run_default_pipeline()

        return call

    return {name: hook(name) for name in NAMES}


def test_their_order_and_their_key():
    calls, source = [], storing()
    for key, is_hit in [(None, False), (None, False), ("a", False), ("a", True), ("b", False)]:
        code = compile(source, cache_key=key, **noting(calls), **CHIP)
        # Nor does asking for these run them again.
        assert "s_endpgm" in code.isa and "define" in code.llvm_ir
        assert calls == (NAMES[3:] if is_hit else NAMES)
        calls.clear()
    assert code.bytes == compile(source, **CHIP).bytes


def test_the_last_hook_alone_needs_no_key():
    seen, source = [], storing()
    compiler = Compiler(on_code_object=lambda code: seen.append(code.isa), **CHIP)
    assert [compiler.compile(source).provenance for _ in range(2)] == ["compiled", "memory"]
    assert seen == [compile(source, **CHIP).isa] * 2


@pytest.mark.parametrize("name", NAMES[:3])
def test_the_ir_is_text(name):
    def edit(job):
        job.ir = job.ir.replace("i32 4242", "i32 4243")

    code = compile(storing(4242), **{name: edit}, **CHIP)
    assert "0x1093" in code.isa and "i32 4243" in code.llvm_ir


def test_a_job_tells_its_target():
    def optimize(job):
        assert (job.chip, job.wave_size, job.opt_level) == ("gfx942", 64, 2)
        assert job.kernel_names == ["scale"]
        assert job.has_feature("mai-insts") and not job.has_feature("wavefrontsize32")
        job.opt_level = 0
        job.run_default_pipeline()

    expected = compile(SCALE, opt_level=0, **CHIP).isa
    assert compile(SCALE, optimize_llvm=optimize, **CHIP).isa == expected


def test_a_snippet():
    def count(job):
        job.link_ir("""
            @calls = addrspace(1) global i32 0
            define void @bump() {
              atomicrmw add ptr addrspace(1) @calls, i32 1 monotonic
              ret void
            }""")
        job.ir = job.ir.replace("  store ", "  call void @bump()\n  store ")

    isa = compile(storing(), before_link=count, **CHIP).isa
    assert "global_atomic_add" in isa and re.search(r"\.globl\s+calls", isa) and "bump" not in isa


def line_of(text, word):
    return next(number for number, line in enumerate(text.splitlines(), 1) if word in line)


def test_diagnostics_are_at_the_sources_operations():
    def warn(job):
        job.warn("division", line=line_of(job.ir, "fdiv"))
        job.warn("kernel", symbol="scale")
        job.warn("nowhere", line=10**6)

    def refuse(job):
        job.error("no", line=line_of(job.ir, "fdiv"))

    hooks = {"after_optimize": warn, "on_code_object": lambda it: it.warn("end", symbol="scale")}
    places = [(it.message, it.line) for it in compile(SCALE, **hooks, **CHIP).warnings]
    assert places == [("division", 5), ("kernel", 2), ("nowhere", 1), ("end", 2)]
    with pytest.raises(CompileError, match=r"<source>:5:\d+: error: no .in the hook before_link"):
        compile(SCALE, before_link=refuse, **CHIP)
    with pytest.raises(CompileError, match=r"<source>:2:\d+: error: no .in the hook on_code"):
        compile(SCALE, on_code_object=lambda code: code.error("no", symbol="scale"), **CHIP)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt, SystemExit])
def test_an_exception_reaches_the_caller(name, kind):
    exception = kind("mine")

    def fail(_):
        raise exception

    with pytest.raises(kind) as raised:
        compile_all(SCALE, chip=["gfx942", "gfx1100"], **{name: fail})
    assert raised.value is exception and raised.traceback[-1].name == "fail"


def replacing(old, new):
    return lambda job: setattr(job, "ir", job.ir.replace(old, new))


@pytest.mark.parametrize(
    "hook, text",
    [
        (lambda job: setattr(job, "ir", "\n  what"), "cannot read the new IR at line 2, column 3"),
        (replacing("@store", "@other"), "no code for kernel 'store'"),
        (replacing("ret void", "%a = add i32 %a, 1\nret void"), "reference their own"),
        (lambda job: job.run_passes("no-such-pass"), "no-such-pass.*in the hook after_optimize"),
        (lambda job: job.link_ir(storing()), "the module defines 'store' already"),
    ],
)
def test_a_hooks_mistake_is_an_error(hook, text):
    with pytest.raises(CompileError, match=text):
        compile(storing(), after_optimize=hook, **CHIP)


def test_new_bytes_are_checked():
    def sign(code):
        code.bytes += b"signed"

    unsigned = compile(SCALE, **CHIP).bytes
    assert compile(SCALE, on_code_object=sign, **CHIP).bytes == unsigned + b"signed"
    with pytest.raises(CompileError, match="on_code_object"):
        compile(SCALE, on_code_object=lambda code: setattr(code, "bytes", b"nothing"), **CHIP)


def test_a_job_ends_with_its_hook():
    kept = []
    compile(SCALE, before_link=kept.append, **CHIP)
    with pytest.raises(RuntimeError, match="until its hook returns"):
        kept[0].run_default_pipeline()


@pytest.mark.parametrize("outer, inner", [(None, FORCE_WAITS), (FORCE_WAITS, None)])
def test_a_hook_may_compile(outer, inner):
    def build(options, **hooks):
        keywords = {"chip": "gfx942,gfx90a", "cache": False, "llvm_options": options}
        return [it.bytes for it in compile_all(SCALE, **keywords, **hooks)]

    nested = []
    assert build(outer, before_link=lambda _: nested.append(build(inner))) == build(outer)
    assert nested == [build(inner)] * 2 != [build(outer)] * 2


def test_a_hook_that_could_change_nothing_is_refused():
    async def never_runs(job):
        job.run_default_pipeline()

    with pytest.raises(TypeError, match="plain function"):
        compile(SCALE, optimize_llvm=never_runs, **CHIP)
    with pytest.raises(TypeError, match="Assign it to job.ir"):
        compile(SCALE, before_link=lambda job: job.ir.replace("fmul", "fadd"), **CHIP)


def test_hooks_that_leave_the_ir_alone_change_no_byte():
    source = (HERE / "second-try.mlir").read_text()
    plain = compile(source, chip="gfx942", cache=False).bytes
    for name in ["before_link", "after_optimize", "on_code_object"]:
        assert compile(source, chip="gfx942", cache=False, **{name: lambda _: None}).bytes == plain
