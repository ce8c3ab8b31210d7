"""Find the functions that a lesson leaves to the student, and their right answers. Nothing is run."""

import ast
import copy
import textwrap
from pathlib import Path
from symtable import SymbolTable, symtable

from nbformat import NotebookNode

from ...checking import library
from ...checking.source import statements, without_decorators

INDENT = "    "
DOTS = "Constant(value=Ellipsis"  # as ast.dump writes ...


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def lines_of(node: ast.stmt) -> slice:
    """The lines that a statement takes up, with any decorators."""
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return slice(first - 1, node.end_lineno)


def text_of(node: ast.stmt, source: str) -> str:
    return "\n".join(source.split("\n")[lines_of(node)])


def rewrite(cell: NotebookNode, node: ast.stmt, text: str) -> None:
    """Put `text` in a statement's place. The lines below it may move, so work from the bottom up."""
    lines = cell.source.split("\n")
    lines[lines_of(node)] = [text]
    cell.update(source="\n".join(lines), outputs=[], execution_count=None)


def header_and_body(function: str) -> tuple[str, str]:
    """A function's text in two parts: up to the end of its docstring, and the rest without its indent."""
    node = ast.parse(function).body[0]
    assert isinstance(node, ast.FunctionDef)
    lines = function.split("\n")
    first = node.body[0]
    before = lines[first.lineno - 1].encode()[: first.col_offset].decode()
    if before.strip():  # def f(w): return ...
        return header_and_body(ast.unparse(node))
    start = lines_of(first).start
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    header = lines[:start]
    if ast.get_docstring(node):
        header += [INDENT + line.removeprefix(before) for line in lines[start : first.end_lineno]]
        start = lines_of(first).stop
    return "\n".join(header), textwrap.dedent("\n".join(lines[start:]))


def function_of(header: str, *body: str) -> str:
    return header + "\n" + textwrap.indent("\n".join(body), INDENT)


def is_stub(function: ast.FunctionDef) -> bool:
    """Is there still a gap in it: a `...`, a NotImplementedError, or only `pass`?"""
    indexes = "".join(ast.dump(node.slice) for node in ast.walk(function) if isinstance(node, ast.Subscript))
    code = ast.dump(function)
    has_dots = code.count(DOTS) > indexes.count(DOTS)  # x[..., 0] is no gap
    return has_dots or "NotImplementedError" in code or isinstance(function.body[-1], ast.Pass)


def tasks(cell: NotebookNode, answers: dict[str, str]) -> list[ast.FunctionDef]:
    """The functions in this cell that are the student's to write."""
    tagged = "exercise" in cell.metadata.get("tags", [])
    found = []
    for node in statements(cell.source):
        if not isinstance(node, ast.FunctionDef) or library.is_exercise(node):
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
        answers |= library.definitions_in(cell.source)
    return answers


def _standing_alone(definition: library.Definition, in_lesson: list[str]) -> str:
    """The answer, holding any imports, constants and helpers that its file has and the lesson lacks."""
    answer = definition.answer
    needed = [text for text in _needed_by(answer, definition.file) if text not in in_lesson]
    if not needed:
        return answer
    header, body = header_and_body(answer)
    return function_of(header, *needed, "", body)


def _needed_by(code: str, file: Path) -> list[str]:
    text = file.read_text(encoding="utf-8", errors="replace")
    wanted = _used_in(_names(code)) - _defined_in(code)
    needed: list[str] = []
    for node in reversed(statements(text)):
        source = without_decorators(text, node) if library.is_exercise(node) else text_of(node, text)
        names = _defined_in(source) & wanted
        if not names:
            continue
        if isinstance(node, ast.ImportFrom) and node.level and node.module:  # from .shared import …
            needed[:0] = _needed_by(", ".join(names), file.with_name(f"{node.module}.py"))
        else:
            needed.insert(0, source)
            wanted |= _used_in(_names(source))
    return needed


def _names(code: str) -> SymbolTable:
    return symtable(code, "<answer>", "exec")


def _defined_in(code: str) -> set[str]:
    return {name.get_name() for name in _names(code).get_symbols() if name.is_local()}


def _used_in(scope: SymbolTable) -> set[str]:
    """The global names that this scope reads, or any scope inside it."""
    used = {name.get_name() for name in scope.get_symbols() if name.is_global() and name.is_referenced()}
    return used.union(*map(_used_in, scope.get_children()))


def solved(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A copy of the lesson at `path`, with each exercise's stub replaced by its right answer."""
    answers = answers_for(notebook, path)
    notebook = copy.deepcopy(notebook)
    for cell in code_cells(notebook):
        for task in reversed(tasks(cell, answers)):
            if task.name in answers:
                rewrite(cell, task, answers[task.name])
    return notebook
