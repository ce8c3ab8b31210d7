"""Find an exercise by its name: defined in this notebook, in the folder's exercises/, or among our own."""

import ast
import runpy
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, TypeGuard

from ..files import bundled
from .definition import DEFINED, Exercise
from .source import statements, without_decorators


class Definition(NamedTuple):
    file: Path
    answer: str  # the text of the right answer


def definitions_in(text: str) -> dict[str, str]:
    """The right answer to each exercise that this code defines, by name. The code is read, not run."""
    return {node.name: without_decorators(text, node) for node in statements(text) if is_exercise(node)}


def is_exercise(node: ast.stmt) -> TypeGuard[ast.FunctionDef]:
    return isinstance(node, ast.FunctionDef) and any(
        isinstance(each, ast.Call) and ast.unparse(each.func).split(".")[-1] == "exercise"
        for each in node.decorator_list
    )


def definitions(folder: Path) -> dict[str, Definition]:
    """Every exercise that a notebook in this folder can use. The folder's own take the place of ours."""
    found: dict[str, Definition] = {}
    for file in [*sorted(bundled("exercises").glob("*.py")), *sorted(folder.glob("exercises/*.py"))]:
        text = file.read_text(encoding="utf-8", errors="replace")
        found |= {name: Definition(file, answer) for name, answer in definitions_in(text).items()}
    return found


def names() -> list[str]:
    return [*DEFINED, *definitions(Path())]


def find(name: str) -> Exercise | None:
    if name in DEFINED:
        return DEFINED[name]
    if definition := definitions(Path()).get(name):
        file = definition.file.resolve()
        return _load(file, file.stat().st_mtime_ns).get(name)
    return None


@cache
def _load(file: Path, saved_at: int) -> dict[str, Exercise]:
    """Run one file, once for each time that it is saved."""
    # As part of a package, it can import its neighbours: `from .shared import …`.
    package = f"_gdkit_exercises_{abs(hash(file.parent))}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(file.parent)]
    # A file's exercises are kept apart, so that they never replace one that the notebook defined.
    notebooks_own = DEFINED.copy()
    DEFINED.clear()
    try:
        runpy.run_path(str(file), run_name=f"{package}.{file.stem}")
        return DEFINED.copy()
    finally:
        DEFINED.clear()
        DEFINED.update(notebooks_own)
