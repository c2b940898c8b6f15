"""What a hook on the IR works on."""

from . import _native
from ._source import encode


class Job:
    """One module on its way through LLVM. It is of use only until the hook returns.

    A method that fails raises `CompileError`.
    """

    def __init__(self, native: _native.Job) -> None:
        self._native = native

    @property
    def ir(self) -> str:
        """The module as LLVM text. Assign text or bitcode to replace it."""
        return self._native.ir()

    @ir.setter
    def ir(self, ir: str | bytes) -> None:
        self._native.set_ir(encode(ir))

    @property
    def kernel_names(self) -> list[str]:
        """The functions that a host can launch."""
        return self._native.kernel_names()

    @property
    def chip(self) -> str:
        """The processor, such as `gfx942`."""
        return self._native.chip()

    @property
    def wave_size(self) -> int:
        """32 or 64."""
        return self._native.wave_size()

    @property
    def opt_level(self) -> int:
        """The level of the default pipeline and of the back end. It may be assigned to."""
        return self._native.opt_level()

    @opt_level.setter
    def opt_level(self, level: int) -> None:
        self._native.set_opt_level(level)

    def has_feature(self, feature: str) -> bool:
        """Whether the target has an LLVM feature, such as `mai-insts`."""
        return self._native.has_feature(feature)

    def run_default_pipeline(self) -> None:
        """Runs LLVM's `default<On>` with our AMDGPU passes, as happens without `optimize_llvm`."""
        self._native.run_default_pipeline()

    def run_passes(self, pipeline: str) -> None:
        """Runs LLVM pipeline text, as `opt -passes=` takes it."""
        self._native.run_passes(pipeline)

    def link_ir(self, ir: str | bytes) -> None:
        """Links in LLVM text or bitcode.

        Its functions are not exported, and passes remove those that nothing calls, so add the calls
        first. A host can look up its variables by name, unless they are `internal`.
        """
        self._native.link_ir(encode(ir))

    def warn(self, message: str, *, line: int | None = None, symbol: str | None = None) -> None:
        """Warns at a line of `ir` as it is now, counted from one, or at a function or variable.

        The user sees it at the operation of the input that this came from.
        """
        self._native.emit(False, message, symbol, line)

    def error(self, message: str, *, line: int | None = None, symbol: str | None = None) -> None:
        """The same as `warn`, but the module fails when the hook returns."""
        self._native.emit(True, message, symbol, line)
