"""The lessons with or without their answers."""

import ast
import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..support.bundled import bundled
from .files import write_new
from .notebooks import all_notebooks, read


def copy_course(folder: Path, solutions: bool) -> list[Path]:
    """Put the notebooks and their data in `folder`. Returns the files that differ, and were left alone."""
    files = {folder / "data" / path.name: path.read_bytes() for path in bundled("data").glob("[!.]*.*")}
    for path in all_notebooks():
        if solutions:
            files[folder / path.name] = nbformat.writes(solved(read(path), path)).encode()
        else:
            files[folder / path.name] = path.read_bytes()
    kept = []
    for path, content in sorted(files.items()):
        if not write_new(path, content):
            kept.append(path)
    return kept


def solved(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A copy of the lesson at `path`, with each exercise's stub replaced by its answer from solutions/."""
    file = path.parent / "solutions" / f"{path.stem}.py"
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    answers = {name: "\n".join(text.split("\n")[lines]) for name, lines in _functions(text).items()}
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "exercise" in cell.metadata.get("tags", []):
            source = cell.source.split("\n")
            for name, lines in reversed(_functions(cell.source).items()):
                if name in answers:
                    source[lines] = [answers[name]]
            cell.update(source="\n".join(source), outputs=[], execution_count=None)
    return notebook


def _functions(source: str) -> dict[str, slice]:
    """Which lines each function takes up."""
    found = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return {node.name: slice(node.lineno - 1, node.end_lineno) for node in found}
