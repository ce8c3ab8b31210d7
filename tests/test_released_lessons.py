"""Students keep the lessons that they were given, so every later release must run them to the end."""

import ast
import json
import subprocess
from pathlib import Path

import pytest

from tests.running import record_checks, run_cell

pytestmark = pytest.mark.slow

FIRST, SECOND, THIRD = "e97b467", "fff82d3", "014c2f0"  # the commits that were released
IN_FIRST = [
    "01_scalar_descent",
    "02_vector_descent",
    "03_alpha_regimes",
    "04_linear_regression",
    "05_why_steepest",
    "06_when_to_stop",
    "07_black_box_gradients",
    "08_momentum_and_adam",
    "09_minibatches",
    "playground",
]
IN_SECOND = [*IN_FIRST, "10_curvature", "11_curve_fitting", "12_classification"]
IN_THIRD = [*IN_SECOND, "13_backpropagation", "14_pytorch"]
DISPLAY_METHODS = ["_repr_html_", "_repr_mimebundle_", "_ipython_display_"]


def released(commit, file):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parent, encoding="utf-8")

    try:
        git("cat-file", "-e", commit)
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip("the released lessons need a git clone with its whole history")
    return git("show", f"{commit}:notebooks/{file}")


def code_of(commit, name):
    cells = json.loads(released(commit, f"{name}.ipynb"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def functions_in(source):
    nodes = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {node.name: ast.get_source_segment(source, node) for node in nodes}


def show(source, number, names):
    """Run a cell, and ask for every form of its value. IPython's own formatter would swallow an error."""
    value = run_cell(source, names, f"<code cell {number}>")
    repr(value)
    for method in DISPLAY_METHODS:
        if hasattr(value, method):
            getattr(value, method)()


@pytest.fixture
def feedback(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return record_checks(monkeypatch)


@pytest.mark.parametrize("name", IN_FIRST)
def test_a_lesson_of_the_first_release_runs_and_its_answers_pass(name, feedback):
    """As a student works: run each exercise as it was given, then fill it in and run it again."""
    answers = {} if name == "playground" else functions_in(released(FIRST, f"solutions/{name}.py"))
    names = {"__name__": "__main__"}
    for number, source in enumerate(code_of(FIRST, name), start=1):
        show(source, number, names)
        for exercise, stub in functions_in(source).items():
            if exercise in answers:
                assert "Your turn" in repr(feedback[exercise])
                show(source.replace(stub, answers[exercise]), number, names)
    assert feedback.keys() == answers.keys()
    assert {exercise: said for exercise, said in feedback.items() if not said.passed} == {}


@pytest.mark.parametrize(
    ("commit", "name"), [*((SECOND, name) for name in IN_SECOND), *((THIRD, name) for name in IN_THIRD)]
)
def test_a_lesson_of_a_later_release_runs_as_it_was_given(commit, name, feedback):
    if name == "14_pytorch":
        pytest.importorskip("torch")
    names = {"__name__": "__main__"}
    for number, source in enumerate(code_of(commit, name), start=1):
        show(source, number, names)
    assert len(feedback) >= 3 or name == "playground"
    assert {exercise: said for exercise, said in feedback.items() if "Your turn" not in repr(said)} == {}
