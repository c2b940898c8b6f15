"""Calling the user's hooks, from any thread."""

import inspect
from collections.abc import Callable
from typing import Any, TypedDict

from . import _native
from ._code_object import CodeObject
from ._diagnostics import CompileError
from ._job import Job

ON_IR = ("before_link", "optimize_llvm", "after_optimize")
NAMES = (*ON_IR, "on_code_object")


class Hooks(TypedDict, total=False):
    """The keyword arguments besides the options. `Compiler` describes them."""

    before_link: Callable[[Job], object] | None
    optimize_llvm: Callable[[Job], object] | None
    after_optimize: Callable[[Job], object] | None
    on_code_object: Callable[[CodeObject], object] | None
    cache_key: str | None


def take_hooks(keywords: dict[str, Any]) -> tuple[dict[str, Callable[[Any], object]], str | None]:
    """Removes the hooks from the keyword arguments. Returns them, and what stands for them."""
    hooks = {name: hook for name in NAMES if (hook := keywords.pop(name, None)) is not None}
    for name, hook in hooks.items():
        if inspect.iscoroutinefunction(hook) or inspect.isgeneratorfunction(hook):
            raise TypeError(f"{name} must be a plain function: nothing would run this one's body")
        if not callable(hook):
            raise TypeError(f"{name} must be callable, but is a {type(hook).__name__}")
    key = keywords.pop("cache_key", None)
    if not isinstance(key, str | None):
        raise TypeError(f"cache_key must be a str, but is a {type(key).__name__}")
    on_ir = [name for name in ON_IR if name in hooks]
    if on_ir and key is None:
        return hooks, None
    return hooks, repr((on_ir, key))


class HookCalls:
    """The hooks, for one compilation. It keeps the first exception for that one's caller."""

    def __init__(self, hooks: dict[str, Callable[[Any], object]]) -> None:
        self.hooks = hooks
        self.exception: BaseException | None = None

    def run(self, name: str, subject: _native.Job | _native.CodeObject) -> str | None:
        """Returns why the hook failed."""
        # After Ctrl-C or `sys.exit`, the other modules are of no use.
        if self.exception is not None and not isinstance(self.exception, Exception):
            return "the compilation was interrupted"
        try:
            if isinstance(subject, _native.Job):
                result = self.hooks[name](Job(subject))
            else:
                result = self.hooks[name](CodeObject(subject, None))
            # Such a hook was meant to change something.
            if isinstance(result, str | bytes):
                place = "job.ir" if name in ON_IR else "code.bytes"
                raise TypeError(f"what {name} returns is not used. Assign it to {place}")
        except BaseException as exception:
            if self.exception is None:
                self.exception = exception
            if isinstance(exception, CompileError):
                return "\n".join(diagnostic.message for diagnostic in exception.diagnostics)
            return ascii(exception)
        return None
