"""Find the functions that a lesson leaves to the student, and their right answers. Nothing is run."""

import ast
import copy
import re
import textwrap
from pathlib import Path

from nbformat import NotebookNode

from ...checking import library

INDENT = "    "


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, apart from IPython's own %magics and !commands."""
    try:
        return ast.parse(re.sub(r"(?m)^[%!]", "#", source)).body
    except SyntaxError:
        return []


def lines_of(node: ast.stmt) -> slice:
    """The lines that a statement takes up, with any decorators."""
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return slice(first - 1, node.end_lineno)


def text_of(node: ast.stmt, source: str) -> str:
    return "\n".join(source.split("\n")[lines_of(node)])


def header_and_body(function: str) -> tuple[str, str]:
    """A function's text in two parts: up to the end of its docstring, and the rest without its indent."""
    node = ast.parse(function).body[0]
    assert isinstance(node, ast.FunctionDef)
    lines = function.split("\n")
    first = node.body[0]
    before = lines[first.lineno - 1].encode()[: first.col_offset].decode()
    if before.strip():  # def f(w): return ...
        header = [*lines[: first.lineno - 1], before.rstrip()]
        return "\n".join(header), "\n".join(map(ast.unparse, node.body))
    start = lines_of(first).start
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    header = lines[:start]
    if ast.get_docstring(node):
        header += [INDENT + line.removeprefix(before) for line in lines[start : first.end_lineno]]
        start = lines_of(first).stop
    return "\n".join(header), textwrap.dedent("\n".join(lines[start:]))


def is_stub(function: ast.FunctionDef) -> bool:
    """Is there still a gap in it: a `...`, a NotImplementedError, or only `pass`?"""
    values = [getattr(node, "value", None) for node in ast.walk(function)]
    has_dots = any(isinstance(value, ast.Constant) and value.value is ... for value in values)
    return has_dots or isinstance(function.body[-1], ast.Pass) or "NotImplementedError" in ast.dump(function)


def tasks(cell: NotebookNode, answers: dict[str, str]) -> list[ast.FunctionDef]:
    """The functions in this cell that are the student's to write."""
    tagged = "exercise" in cell.metadata.get("tags", [])
    found = []
    for node in statements(cell.source):
        if not isinstance(node, ast.FunctionDef) or library.definitions_in(text_of(node, cell.source)):
            continue
        signs = [tagged, is_stub(node), node.name in answers or f"check({node.name})" in cell.source]
        if signs.count(True) >= 2:  # one alone may be a helper, or a worked example
            found.append(node)
    return found


def answers_for(notebook: NotebookNode, path: Path) -> dict[str, str]:
    """The text of each answer that `check` would find from the lesson at `path`."""
    code = "\n".join(cell.source for cell in code_cells(notebook))
    answers = {}
    definitions = library.definitions(path.parent)
    for name, definition in definitions.items():
        if name in code:
            above = code.partition(f"def {name}(")[0]
            in_lesson = [line for line in above.split("\n") if line.startswith(("import ", "from "))]
            in_lesson += [other.answer for each, other in definitions.items() if f"def {each}(" in above]
            answers[name] = _standing_alone(definition, in_lesson)
    for cell in code_cells(notebook):
        for node in statements(cell.source):
            answers |= library.definitions_in(text_of(node, cell.source))
    return answers


def _standing_alone(definition: library.Definition, in_lesson: list[str]) -> str:
    """The answer, holding any imports, constants and helpers that its file has and the lesson lacks."""
    answer = definition.answer
    needed = [text for text in _needed_by(answer, definition.file) if text not in in_lesson]
    if not needed:
        return answer
    header, body = header_and_body(answer)
    return header + "\n" + textwrap.indent("\n".join([*needed, "", body]), INDENT)


def _needed_by(code: str, file: Path) -> list[str]:
    text = file.read_text(encoding="utf-8", errors="replace")
    wanted = _names(ast.parse(code), ast.Load) - _bound_inside(ast.parse(code))
    needed: list[str] = []
    for node in reversed(statements(text)):
        names = _defined_by(node) & wanted
        if not names:
            continue
        if isinstance(node, ast.ImportFrom) and node.level and node.module:  # from .shared import …
            needed[:0] = _needed_by(", ".join(names), file.with_name(f"{node.module}.py"))
            continue
        source = text_of(node, text)
        source = next(iter(library.definitions_in(source).values()), source)
        needed.insert(0, source)
        wanted |= _names(ast.parse(source), ast.Load) - _bound_inside(ast.parse(source))
    return needed


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def _bound_inside(tree: ast.Module) -> set[str]:
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    return arguments | _names(tree, ast.Store) | _defined_by(tree.body[0])


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return _names(node, ast.Store)


def solved(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A copy of the lesson at `path`, with each exercise's stub replaced by its right answer."""
    answers = answers_for(notebook, path)
    notebook = copy.deepcopy(notebook)
    for cell in code_cells(notebook):
        lines = cell.source.split("\n")
        for task in reversed(tasks(cell, answers)):
            if task.name in answers:
                lines[lines_of(task)] = [answers[task.name]]
                cell.update(source="\n".join(lines), outputs=[], execution_count=None)
    return notebook
