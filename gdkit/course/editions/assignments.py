"""The course as nbgrader's source notebooks: an assignment for each lesson, a point for each exercise."""

import ast
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ...checking.library import is_exercise
from ...checking.source import statements
from ..marking import ANSWERS, CONFIG
from ..notebooks import read
from .answers import answers_for, code_cells, function_of, header_and_body, is_stub, rewrite, tasks, text_of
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
        text = text_in(path)
        beside = supporting_files(source, text)
        beside[Path(path.name)] = nbformat.writes(notebook).encode()
        files |= {Path("source", path.stem, name): content for name, content in beside.items()}
        files |= {ANSWERS / name: content for name, content in exercise_files(source, text).items()}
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
        for task in reversed(marked):
            rewrite(cell, task, _with_solution(task, cell.source, answers[task.name]))
        for name in hidden:  # on a student's machine there is nothing to check these against
            cell.source = re.sub(rf"\b(\w+\.)?check\(\s*{name}\s*\)(\.\w+)?", UNCHECKED, cell.source)
        if marked:
            _describe(cell, f"{marked[0].name}-{place}", solution=True, grade=False, locked=False)
        for number, task in enumerate(marked):
            test = _test_cell(task.name, defined_here.get(task.name))
            test.id = f"test-{place}-{number}"  # not a random one, so that a second run gives the same file
            _describe(
                test, f"test-{task.name}-{place}", solution=False, grade=True, locked=True, points=POINTS
            )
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
        for node in filter(is_exercise, reversed(statements(cell.source))):
            taken[node.name] = text_of(node, cell.source)
            rewrite(cell, node, "")
    return taken


def _with_solution(task: ast.FunctionDef, source: str, answer: str) -> str:
    """The answer comes first and returns. Once nbgrader has cut it out, the lesson's stub is left."""
    header, stub = header_and_body(text_of(task, source))
    if not is_stub(task):  # the instructor has tried the exercise, and left their work in it
        stub = "return ..."
    solution = header_and_body(answer)[1]
    if "yield" in stub:
        solution += "\nreturn"  # or a generator that ends would run on into the stub
    return function_of(header, "### BEGIN SOLUTION", solution, "### END SOLUTION", stub)


def _test_cell(name: str, definition: str | None) -> NotebookNode:
    # A definition from a cell has the same name as the student's function.
    defining = f"_submitted = {name}\n{definition}\n{name} = _submitted\n" if definition else ""
    code = f"""\
# When your work is marked, this cell tests {name}.
### BEGIN HIDDEN TESTS
from gdkit.course.marking import require_correct
{defining}require_correct("{name}", {name})
### END HIDDEN TESTS"""
    return new_code_cell(code, metadata={"slideshow": {"slide_type": "skip"}})


def _describe(cell: NotebookNode, name: str, **role: object) -> None:
    """Tell nbgrader what a cell is for."""
    grade_id = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    cell.metadata["nbgrader"] = dict(schema_version=3, grade_id=grade_id, task=False, **role)
