"""The values that a function takes from other cells. In a notebook, a forgotten line gives no NameError."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType

from ..arguments import Function


def outsiders(function: Function) -> dict[str, str]:
    """Each such name, with its value as text. Modules, functions and classes are meant to be shared."""
    if not inspect.isfunction(function):
        return {}
    known = function.__globals__
    values = {name: known[name] for name in _global_names(function.__code__) if name in known}
    return {name: repr(value) for name, value in values.items() if not hasattr(value, "__name__")}


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):  # a comprehension, or a function inside it
            yield from _global_names(instruction.argval)
