"""What one compilation leaves for the next changes no result."""

import pytest
from inputs import SCALE
from mlir_hsaco import CompileError, Compiler

VARIABLE = """\
gpu.module @m {{
  llvm.mlir.global @table({value}) {{addr_space = 1 : i32}} : {type}
  llvm.func @nothing() attributes {{gpu.kernel, rocdl.kernel}} {{ llvm.return }}
}}
"""


def with_struct(member):
    return VARIABLE.format(value="#llvm.zero", type=f'!llvm.struct<"record", ({member})>')


def with_resource(data):
    text = VARIABLE.format(value="dense_resource<blob> : tensor<4xi8>", type="!llvm.array<4 x i8>")
    return text + '{-# dialect_resources: { builtin: { blob: "0x01000000' + data + '" } } #-}'


def test_documents_do_not_see_each_others_names():
    sources = [SCALE, with_struct("i32"), with_struct("i64, i64"), SCALE]
    sources += [with_resource("01020304"), with_resource("05060708"), SCALE]
    compiler = Compiler(chip="gfx942", cache=False)
    for source in sources:
        assert bytes(compiler.compile(source)) == bytes(Compiler(chip="gfx942").compile(source))


def test_a_failed_document_leaves_the_compiler_as_it_was():
    compiler = Compiler(chip="gfx942", cache=False)
    expected = bytes(compiler.compile(SCALE))
    for wrong in [SCALE[:-9], SCALE.replace("gpu.thread_id x", "gpu.cluster_id x")]:
        with pytest.raises(CompileError):
            compiler.compile(wrong)
        assert bytes(compiler.compile(SCALE)) == expected
