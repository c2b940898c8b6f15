"""Threads, signals, fork, exit, and other compilers in the process."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from inputs import FORCE_WAITS, SCALE, run_python, slow_modules
from mlir_hsaco import CompileError, Compiler, compile


def test_python_runs_while_another_thread_compiles():
    worker = threading.Thread(target=compile, args=[slow_modules(1)], kwargs={"chip": "gfx942"})
    worker.start()
    rounds = 0
    while worker.is_alive():
        rounds += 1
        worker.join(0.001)
    # With the GIL held, there would be two or three.
    assert rounds > 20


def test_each_caller_gets_its_own_hooks_exception():
    def fail(job):
        raise LookupError(job.kernel_names[0])

    def attempt(number):
        with pytest.raises(LookupError, match=f"^k{number}$"):
            compiler.compile(SCALE.replace("@scale", f"@k{number}"))

    compiler = Compiler(chip="gfx942", before_link=fail)
    with ThreadPoolExecutor(4) as pool:
        assert len(list(pool.map(attempt, range(16)))) == 16


def test_llvm_options_reach_no_other_thread():
    def build(options):
        return compile(SCALE, chip="gfx942", cache=False, llvm_options=options).bytes

    settings = [None, FORCE_WAITS, "-amdgpu-load-store-vectorizer=0 -enable-misched=false"]
    expected = [build(it) for it in settings]
    assert expected[0] != expected[1]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(build, settings * 20)) == expected * 20


@pytest.mark.parametrize("modules", [1, 6])
def test_ctrl_c_stops_the_compilation(modules):
    script = f"""if True:
        import os, signal, sys, threading, inputs, mlir_hsaco
        # A job in the background inherits that Ctrl-C is ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        reader, writer = os.pipe()
        os.dup2(writer, 2)
        stages = []
        def press_key():
            for line in os.fdopen(reader):
                stages.append(line)
                if len(stages) == 3:
                    os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=press_key, daemon=True).start()
        try:
            mlir_hsaco.compile_all(inputs.slow_modules({modules}, 6000), chip="gfx942")
        except KeyboardInterrupt:
            is_finished = any(":lld:" in line for line in stages)
            print(is_finished, len(mlir_hsaco.compile(inputs.SCALE, chip="gfx942").kernels))"""
    assert run_python(script, env={"MLIR_HSACO_LOG": "info"}) == "False 1\n"


def test_a_child_of_fork_compiles():
    script = """if True:
        import os, signal, threading, time, inputs, mlir_hsaco
        def build(**more):
            chips = "gfx942,gfx90a"
            objects = mlir_hsaco.compile_all(inputs.SCALE, chip=chips, cache=False, **more)
            return [it.bytes for it in objects]
        def for_ever(**more):
            while True:
                build(**more)
        expected = build()
        # One of them is often in a hook, with LLVM's options set.
        pausing = {"llvm_options": inputs.FORCE_WAITS, "before_link": lambda _: time.sleep(0.02)}
        for more in [{}, pausing]:
            threading.Thread(target=for_ever, kwargs=more, daemon=True).start()
        for _ in range(20):
            if not (child := os.fork()):
                signal.alarm(60)
                os._exit(build() != expected)
            print(os.waitpid(child, 0)[1], end="")"""
    assert run_python(script) == "0" * 20


def test_python_exits_while_a_thread_compiles():
    script = """if True:
        import threading, time, inputs, mlir_hsaco
        def for_ever():
            while True:
                mlir_hsaco.compile(inputs.SOFTPLUS, chip="gfx942", cache=False)
        threading.Thread(target=for_ever, daemon=True).start()
        time.sleep(0.2)
        print("done")"""
    assert [run_python(script) for _ in range(5)] == ["done\n"] * 5


def test_a_fatal_error_or_a_crash_in_llvm_is_an_exception():
    source = """define amdgpu_kernel void @load(ptr addrspace(1) %out, ptr addrspace(8) %in) {
      %v = call <3 x i8> @llvm.amdgcn.raw.ptr.buffer.load(ptr addrspace(8) %in, i32 0, i32 0, i32 0)
      store <3 x i8> %v, ptr addrspace(1) %out
      ret void
    }"""
    expected = compile(SCALE, chip="gfx942", cache=False).bytes
    with pytest.raises(CompileError, match="cannot compile"):
        compile(source, chip="gfx942")
    with pytest.raises(CompileError, match="LLVM crashed"):
        compile(SCALE, chip="gfx942", llvm_pipeline="trigger-crash-module")
    assert compile(SCALE, chip="gfx942", cache=False).bytes == expected


def test_python_exits_while_a_daemon_thread_is_in_a_hook():
    script = """if True:
        import threading, time, inputs, mlir_hsaco
        in_hook = threading.Event()
        def hook(_):
            in_hook.set()
            while True:
                time.sleep(0.001)
        class SlowToGo:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        time.slow_to_go = SlowToGo()
        keywords = {"chip": "gfx942", "before_link": hook}
        threading.Thread(
            target=mlir_hsaco.compile, args=[inputs.SCALE], kwargs=keywords, daemon=True
        ).start()
        print(in_hook.wait())"""
    assert run_python(script) == "True\n"
