"""Find an exercise by its name: defined in this notebook, in the folder's exercises/, or among our own."""

import ast
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..files import bundled
from .definition import DEFINED, Exercise
from .source import without_decorators

_FROM_FILES: dict[tuple[Path, int], dict[str, Exercise]] = {}  # by file, and the time that it was saved


class Definition(NamedTuple):
    file: Path
    answer: str  # the text of the right answer


def definitions_in(text: str) -> dict[str, str]:
    """The right answer to each exercise that this code defines, by name. The code is read, not run."""
    try:
        body = ast.parse(text).body
    except SyntaxError:
        return {}
    return {
        node.name: without_decorators(text, node)
        for node in body
        if isinstance(node, ast.FunctionDef) and any(map(_is_exercise, node.decorator_list))
    }


def _is_exercise(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Call) and ast.unparse(decorator.func).split(".")[-1] == "exercise"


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
    definition = definitions(Path()).get(name)
    return _load(definition.file.resolve()).get(name) if definition else None


def _load(file: Path) -> dict[str, Exercise]:
    """Run one file, again if it has been edited. It can import its neighbours: `from .shared import …`."""
    key = (file, file.stat().st_mtime_ns)
    if key not in _FROM_FILES:
        package = ModuleType(f"_gdkit_exercises_{abs(hash(file.parent))}")
        package.__path__ = [str(file.parent)]
        sys.modules.setdefault(package.__name__, package)
        spec = importlib.util.spec_from_file_location(f"{package.__name__}.{file.stem}", file)
        assert spec is not None  # there is one for every .py file
        module = importlib.util.module_from_spec(spec)
        # A file's exercises are kept apart, so that they never replace one that the notebook defined.
        notebooks_own = DEFINED.copy()
        DEFINED.clear()
        try:
            exec(compile(file.read_bytes(), file, "exec"), vars(module))
            _FROM_FILES[key] = DEFINED.copy()
        finally:
            DEFINED.clear()
            DEFINED.update(notebooks_own)
    return _FROM_FILES[key]
