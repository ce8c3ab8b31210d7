import ast
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gdkit.course.editions import remarks, solved
from gdkit.course.editions.answers import code_cells, is_stub
from gdkit.course.editions.assignments import assignment
from gdkit.course.notebooks import lessons, read
from gdkit.files import bundled

from .test_class_pack import run

FIRST = "01_scalar_descent.ipynb"
DEFINITION = """import math
import gdkit
from .shared import double

OFFSET = 1


@gdkit.exercise(cases=[4])
def root(w):
    return double(math.sqrt(w)) + OFFSET
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def lesson(name, words="# Mine", code="import gdkit"):
    cells = [new_markdown_cell(words), new_code_cell(code, metadata={"tags": ["exercise"]})]
    nbformat.write(new_notebook(cells=cells), name)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.chdir(tmp_path / "mine")


def test_unrelated_notebooks_are_no_course():
    lesson("01_chemistry.ipynb", code="import pandas")
    lesson("2024_results.ipynb")
    write("02_broken.ipynb", "{")
    assert "stock" in run("new", "out").output
    assert Path("out", FIRST).exists() and not Path("out/01_chemistry.ipynb").exists()


def test_a_students_worked_copy_gives_fresh_lessons():
    run("new", ".")
    fresh = Path(FIRST).read_bytes()
    Path(FIRST).write_bytes(fresh.replace(b"return ...", b"return 1"))
    shutil.copy(FIRST, "01_my_try.ipynb")
    assert "stock" in run("new", "fresh").output
    assert Path("fresh", FIRST).read_bytes() == fresh
    assert "my_slope is already filled in" in run("new", "edited", "--from", ".").output
    assert Path("edited", FIRST).read_bytes() == Path(FIRST).read_bytes()


@pytest.mark.parametrize("edition", ["student", "instructor", "nbgrader"])
def test_the_stock_course_gets_no_warning(edition):
    assert list(remarks(bundled("notebooks"), edition)) == []


@pytest.mark.parametrize(
    ("body", "is_gap"),
    [
        ("return ..., [..., ...]", True),
        ("return np.array([..., ...])", True),
        ("return f(...) + w[..., 0]", True),
        ("raise NotImplementedError", True),
        ("return w[..., 0] + w[...]", False),
        ("return '...'", False),
    ],
)
def test_a_gap_may_stand_anywhere_but_in_an_index(body, is_gap):
    assert is_stub(ast.parse(f"def f(w): {body}").body[0]) == is_gap


def test_a_lesson_takes_its_files_and_no_others(monkeypatch):
    wanted = ["img/café 1.png", "pictures/a.gif", "data/lab/b.csv", "c.txt", "tools.py"]
    private = ["worksheets/key-1.html", "grades.csv", "img/exam.png"]
    for name in wanted + private:
        write(name, name)
    lesson("10_mine.ipynb", "![](img/caf%C3%A9%201.png)", "import gdkit\nimport tools\nopen('c.txt')")
    lesson("scratch.ipynb")
    said = run("new", "out").output
    assert str(Path.cwd()) in said and "Left out scratch.ipynb" in said
    assert [name for name in wanted + private if Path("out", name).exists()] == wanted
    monkeypatch.chdir("out")
    assert "stock" in run("new", "fresh").output


@pytest.mark.parametrize(
    "stub",
    ["def root(w): return ...", 'def root(w):\n  """Doc."""\n  # Here.\n  pass', "def root(w):\n\treturn 7"],
)
def test_an_answer_brings_what_it_uses(stub):
    write("exercises/mine.py", DEFINITION)
    write("exercises/shared.py", "TWO = 2\n\n\ndef double(x):\n    return TWO * x\n")
    write("exercises/exam.py", DEFINITION.replace("root", "unseen"))
    path = Path("10_mine.ipynb")
    lesson(path, code=stub)
    for notebook in (solved(read(path), path), assignment(path)):
        names = {}
        exec(notebook.cells[1].source, names)
        assert names["root"](9) == 7 and names["root"](16) == 9
    assert "can read your answers" in run("new", "out").output
    assert {file.name for file in Path("out/exercises").iterdir()} == {"mine.py", "shared.py"}


@pytest.mark.parametrize("option", ["--solutions", "--nbgrader"])
def test_a_stub_with_no_answer_is_named(option):
    lesson("10_mine.ipynb", code="%matplotlib inline\nimport gdkit\ndef orphan(w):\n    return ...")
    assert "10_mine.ipynb: orphan has no answer" in run("new", "out", option).output


def test_every_stock_exercise_earns_a_point():
    assert "no answer" not in run("new", "out", "--nbgrader").output
    assert "Kept" not in run("new", "out", "--nbgrader").output
    for path in lessons():
        cells = code_cells(read(Path("out/source", path.stem, path.name)))
        points = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)
        assert points == sum("exercise" in cell.metadata.get("tags", []) for cell in read(path).cells)


def test_impossible_requests_are_refused():
    for options in (["--from", "."], ["--from", "missing"], ["--solutions", "--nbgrader"]):
        assert run("new", "out", *options).exit_code
    assert not Path("out").exists()


@pytest.mark.parametrize("call", ["display({})", "if {}:\n    pass", "ok = {}.passed", "{}"])
def test_a_release_never_checks_an_exercise_that_it_hides(call):
    write("exercises/mine.py", DEFINITION)
    write("exercises/shared.py", "def double(x):\n    return 2 * x\n")
    lesson("15_mine.ipynb", code="def root(w):\n    return ...\n" + call.format("gdkit.check(root)"))
    source = code_cells(assignment(Path("15_mine.ipynb")))[0].source
    names = {"display": print}
    exec(source, names)  # with no gdkit to call
    assert "when your work is marked" in source and names["root"](4) == 5
