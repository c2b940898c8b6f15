"""The wheel beside others that have an LLVM and an MLIR of their own."""

import pytest
from inputs import run_python

OURS = """
import inputs, mlir_hsaco
keywords = {"chip": "gfx942", "llvm_options": inputs.FORCE_WAITS, "cache": False}
print(mlir_hsaco.compile(inputs.SOFTPLUS, **keywords).kernels[0].name)
"""
OTHERS = """
import os, triton
from triton.backends.compiler import GPUTarget
with open(path := os.path.expanduser("~/theirs.ttir"), "w") as file:
    file.write("module { tt.func public @theirs() { tt.return } }")
os.environ["TRITON_ALWAYS_COMPILE"] = "1"
print("s_endpgm" in triton.compile(path, target=GPUTarget("hip", "gfx942", 64)).asm["amdgcn"])
from jaxlib.mlir import ir
with ir.Context():
    print(ir.Module.parse("module @theirs {}").operation.name)
"""


@pytest.mark.parametrize("order", [(OURS, OTHERS, OURS), (OTHERS, OURS, OTHERS)], ids="12")
def test_beside_other_compilers(order):
    expected = {OURS: "softplus\n", OTHERS: "True\nbuiltin.module\n"}
    assert run_python("".join(order)) == "".join(expected[part] for part in order)


GENERIC = """
"gpu.module"() <{sym_name = "m"}> ({
  "gpu.func"() <{function_type = () -> ()}> ({ "gpu.return"() : () -> () })
    {gpu.kernel, sym_name = "k"} : () -> () loc("model.py":7:3)
}) : () -> ()"""


def test_a_module_of_other_bindings_keeps_its_locations():
    script = f"""if True:
        import mlir_hsaco
        from jaxlib.mlir import ir
        with ir.Context() as context:
            context.allow_unregistered_dialects = True
            module = ir.Module.parse({GENERIC!r})
        warn = lambda job: job.warn("here", symbol="k")
        print(*mlir_hsaco.compile(module, chip="gfx942", before_link=warn).warnings)"""
    assert run_python(script) == "model.py:7:3: warning: here\n"
