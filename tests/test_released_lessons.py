"""Students keep the lessons that they were given, so every later release must run them to the end.

released/ holds each notebook's code cells. An exercise's cell is there twice: as given, and answered.
"""

import ast
import json
import subprocess
import tomllib
from pathlib import Path

import pytest

import gdkit
from gdkit.course.notebooks import all_notebooks

RELEASED = sorted((Path(__file__).parent / "released").glob("*.toml"))
DISPLAY_METHODS = ["_repr_html_", "_repr_mimebundle_", "_ipython_display_"]


def cells_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["cells"]


def exercises_of(path):
    return [cell for cell in cells_of(path) if "answered" in cell]


def render(value):
    """Ask for every form that a notebook would. IPython's own formatter would swallow an error."""
    repr(value)
    for method in DISPLAY_METHODS:
        if hasattr(value, method):
            getattr(value, method)()


def run_cell(source, name, namespace):
    """Run the cell, and show its value if it ends on one."""
    statements = ast.parse(source).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, type_ignores=[]), name, "exec"), namespace)
    if last:
        render(eval(compile(ast.Expression(last.value), name, "eval"), namespace))


@pytest.fixture
def run_notebook(monkeypatch, tmp_path):
    """Runs cells in an empty folder. Returns the last feedback on each exercise, by name."""
    feedback = {}
    check = gdkit.check

    def recording_check(function):
        feedback[function.__name__] = check(function)
        return feedback[function.__name__]

    monkeypatch.setattr(gdkit, "check", recording_check)
    monkeypatch.chdir(tmp_path)

    def run(sources):
        namespace = {"__name__": "__main__"}
        for number, source in enumerate(sources, start=1):
            run_cell(source, f"<code cell {number}>", namespace)
        return feedback

    return run


def test_all_nine_lessons_and_the_playground_are_kept():
    assert len(RELEASED) == 10
    assert sum(len(exercises_of(path)) for path in RELEASED) == 28


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_notebook_runs_as_it_was_given(path, run_notebook):
    feedback = run_notebook(cell["source"] for cell in cells_of(path))
    assert len(feedback) == len(exercises_of(path))
    assert [name for name, each in feedback.items() if "Your turn" not in repr(each)] == []


@pytest.mark.parametrize("path", list(filter(exercises_of, RELEASED)), ids=lambda path: path.stem)
def test_the_released_answers_pass_every_check(path, run_notebook):
    feedback = run_notebook(cell.get("answered", cell["source"]) for cell in cells_of(path))
    assert len(feedback) == len(exercises_of(path))
    assert {name: each for name, each in feedback.items() if not each.passed} == {}


@pytest.mark.parametrize(
    "name", [path.name for path in all_notebooks() if not path.name.startswith(("13", "14"))]
)
def test_a_lesson_of_the_second_release_runs(name, run_notebook):
    saved = subprocess.check_output(["git", "show", f"fff82d3:notebooks/{name}"], cwd=Path(__file__).parent)
    cells = [cell for cell in json.loads(saved)["cells"] if cell["cell_type"] == "code"]
    feedback = run_notebook("".join(cell["source"]) for cell in cells)
    assert [name for name, each in feedback.items() if "Your turn" not in repr(each)] == []
