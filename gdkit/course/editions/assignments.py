"""The course as nbgrader's source notebooks: an assignment for each lesson, a point for each exercise."""

import ast
import re
import textwrap
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ...checking.library import definitions_in
from ..marking import ANSWERS, CONFIG
from ..notebooks import read
from .answers import (
    INDENT,
    answers_for,
    code_cells,
    header_and_body,
    is_stub,
    lines_of,
    statements,
    tasks,
    text_of,
)
from .sources import exercise_files, notebooks_of, own_exercises, supporting_files, text_in

POINTS = 1
UNCHECKED = '"This exercise is checked when your work is marked."'  # it can stand wherever a check did
CELL_IDS_SINCE = 5  # the minor version of the notebook format
SETTINGS = b"""c = get_config()
c.CourseDirectory.course_id = "gradient-descent"
# Each exercise brings its own stub, with ... for the student to replace.
c.ClearSolutions.code_stub = {"python": "# Replace every ... with your own code."}
c.Execute.timeout = 120  # seconds for one cell
"""


def course_files(source: Path) -> dict[Path, bytes]:
    """Only source/ is ever released, so the instructor's definitions are kept outside it."""
    files = {Path(CONFIG): SETTINGS}
    paths = notebooks_of(source)
    for path in paths:
        notebook = assignment(path)
        for cell in notebook.cells:
            for other in paths:  # each lesson has a folder of its own
                cell.source = cell.source.replace(f"]({other.name}", f"](../{other.stem}/{other.name}")
        beside = supporting_files(source, text_in(path))
        beside[Path(path.name)] = nbformat.writes(notebook).encode()
        files |= {"source" / Path(path.stem) / name: content for name, content in beside.items()}
        if hidden := exercise_files(source, text_in(path)):
            hidden |= supporting_files(source, b"\n".join(hidden.values()).decode(errors="replace"))
            files |= {ANSWERS / name: content for name, content in hidden.items()}
    return files


def assignment(path: Path) -> NotebookNode:
    notebook = read(path)
    answers = answers_for(notebook, path)
    defined_here = _take_definitions(notebook)
    hidden = {*defined_here, *own_exercises(path.parent)}
    cells = []
    for place, cell in enumerate(notebook.cells):
        cells.append(cell)
        if cell.cell_type != "code":
            continue
        cell.update(outputs=[], execution_count=None)
        marked = [task for task in tasks(cell, answers) if task.name in answers]
        lines = cell.source.split("\n")
        for task in reversed(marked):
            lines[lines_of(task)] = [_with_solution(task, cell.source, answers[task.name])]
        cell.source = "\n".join(lines)
        for name in hidden:  # on a student's machine there is nothing to check these against
            cell.source = re.sub(rf"\b(\w+\.)?check\(\s*{name}\s*\)(\.\w+)?", UNCHECKED, cell.source)
        if marked:
            cell.metadata["nbgrader"] = _metadata(f"{marked[0].name}-{place}", solution=True)
        for number, task in enumerate(marked):
            test = _test_cell(task.name, defined_here.get(task.name))
            test.id = f"test-{place}-{number}"  # not a random one, so that a second run gives the same file
            test.metadata["nbgrader"] = _metadata(f"test-{task.name}-{place}", solution=False)
            if notebook.nbformat_minor < CELL_IDS_SINCE:
                del test["id"]
            cells.append(test)
    notebook.cells = cells
    notebook.metadata.pop("widgets", None)
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return notebook


def _take_definitions(notebook: NotebookNode) -> dict[str, str]:
    """Cut each @gdkit.exercise out of the notebook, and return its text by name."""
    taken = {}
    for cell in code_cells(notebook):
        lines = cell.source.split("\n")
        for node in reversed(statements(cell.source)):
            text = text_of(node, cell.source)
            for name in definitions_in(text):
                taken[name] = text
                del lines[lines_of(node)]
        cell.source = "\n".join(lines)
    return taken


def _with_solution(task: ast.FunctionDef, source: str, answer: str) -> str:
    """The answer comes first and returns. Once nbgrader has cut it out, the lesson's stub is left."""
    header, stub = header_and_body(text_of(task, source))
    if not is_stub(task):  # the instructor has tried the exercise, and left their work in it
        stub = "return ..."
    solution = header_and_body(answer)[1]
    if "yield" in stub:
        solution += "\nreturn"  # or a generator that ends would run on into the stub
    body = ["### BEGIN SOLUTION", solution, "### END SOLUTION", stub]
    return header + "\n" + textwrap.indent("\n".join(body), INDENT)


def _test_cell(name: str, definition: str | None) -> NotebookNode:
    test = [f'require_correct("{name}", {name})']
    if definition:  # it has the same name as the student's function
        test = [f"_submitted = {name}", definition, f"{name} = _submitted", *test]
    lines = [
        f"# When your work is marked, this cell tests {name}.",
        "### BEGIN HIDDEN TESTS",
        "from gdkit.course.marking import require_correct",
        *test,
        "### END HIDDEN TESTS",
    ]
    return new_code_cell("\n".join(lines), metadata={"slideshow": {"slide_type": "skip"}})


def _metadata(name: str, solution: bool) -> dict[str, object]:
    """nbgrader's description of a cell: one that the student answers in, or else a locked test."""
    grade_id = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    common = {"schema_version": 3, "grade_id": grade_id, "solution": solution, "task": False}
    if solution:
        return common | {"grade": False, "locked": False}
    return common | {"grade": True, "locked": True, "points": POINTS}
