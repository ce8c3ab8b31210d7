"""A function's own text: to hand out as the answer, to change into a mistake, or to show in an example."""

import ast
import inspect
import re
import textwrap

from ..arguments import Function


def statements(code: str) -> list[ast.stmt]:
    """The statements of a file or a cell, apart from IPython's own %magics and !commands."""
    try:
        return ast.parse(re.sub(r"(?m)^[%!]", "#", code)).body
    except SyntaxError:
        return []


def without_decorators(text: str, definition: ast.FunctionDef) -> str:
    lines = text.split("\n")[definition.lineno - 1 : definition.end_lineno]
    return textwrap.dedent("\n".join(lines))


def source_of(function: Function) -> str:
    """Empty if Python has not kept it, as for a function made by `exec`."""
    try:
        text = textwrap.dedent(inspect.getsource(function))
        definition = ast.parse(text).body[0]
    except (OSError, TypeError, SyntaxError):
        return ""
    return without_decorators(text, definition) if isinstance(definition, ast.FunctionDef) else ""


def rebuilt(function: Function, source: str) -> Function:
    """The function that `source` defines, seeing the same names as `function` does."""
    names = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    names.pop(function.__name__, None)
    exec(source, names)
    return names[function.__name__]


def as_typed(function: Function) -> str:
    """A lambda's formula, or any other function's name."""
    name = getattr(function, "__name__", repr(function))
    if name != "<lambda>":
        return name
    try:
        tree = ast.parse("".join(inspect.findsource(function)[0]))
    except (OSError, SyntaxError):
        return "<a function>"
    # Several lambdas may share a line. The right one is the smallest that holds all of this one's code.
    spots = [(line, end) for line, _, _, end in function.__code__.co_positions() if line and end]
    for node in reversed(list(ast.walk(tree))):
        if isinstance(node, ast.Lambda) and node.lineno == function.__code__.co_firstlineno:
            first, last = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
            if all(first < spot <= last for spot in spots):
                return ast.unparse(node)
    return "<a function>"
