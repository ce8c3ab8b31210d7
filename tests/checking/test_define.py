"""An instructor's own exercises: wherever they are written, and whatever is wrong with them."""

import os
import runpy
from pathlib import Path

import nbformat
import pytest

import gdkit
from gdkit import check
from gdkit.checking.definition import DEFINED
from gdkit.course.notebooks import execute

DEFINITION = """
import gdkit

@gdkit.exercise(
    cases=[(lambda w: 3 * w, 2.0), (lambda w: w**2, -5.0)],
    mistakes={
        "wrong-sign": dict(says="Uphill.", change={"w - ": "w + "}),
        "whole-step": dict(says="Too far.", change={" / 2": ""}),
    },
)
def half_step(slope, w):
    return w - slope(w) / 2
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exercises").mkdir()
    before = DEFINED.copy()
    yield
    DEFINED.clear()
    DEFINED.update(before)


def write(path, text):
    Path(path).write_text(text, encoding="utf-8")


def checked(name, function):
    function.__name__ = name
    return check(function)


def assert_is_half_step(name):
    assert checked(name, lambda slope, w: w - 0.5 * slope(w)).passed
    assert checked(name, lambda slope, w: w - slope(w)).mistake == "whole-step"
    assert checked(name, lambda slope, w: w + slope(w)).mistake == "wrong-sign"  # both at once
    assert "slope=lambda w: 3 * w, w=2.0" in checked(name, lambda slope, w: 0).message


def test_in_a_notebook_cell_and_in_a_file_beside_it(tmp_path):
    write("exercises/x.py", DEFINITION.replace("half_step", "from_file"))
    answer = "def {0}(slope, w):\n    return w + slope(w)\ngdkit.check({0})"
    sources = [DEFINITION, answer.format("half_step"), answer.format("from_file")]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    execute(notebook, tmp_path / "mine.ipynb")
    for cell in notebook.cells[1:]:
        message = cell.outputs[-1].data["text/plain"]
        assert "One of them: Uphill." in message and "slope=lambda w: 3 * w" in message


def test_in_the_folders_exercises_and_after_an_edit():
    write("exercises/x.py", DEFINITION)
    assert_is_half_step("half_step")
    write("exercises/x.py", DEFINITION.replace("/ 2", "/ 4"))
    os.utime("exercises/x.py", (1, 1))
    assert checked("half_step", lambda slope, w: w - slope(w) / 4).passed


def test_in_an_imported_file(tmp_path, monkeypatch):
    write("an_instructors_file.py", DEFINITION)
    monkeypatch.syspath_prepend(tmp_path)
    __import__("an_instructors_file")
    assert_is_half_step("half_step")


def test_the_folder_replaces_a_stock_exercise_and_the_notebook_replaces_both():
    assert checked("my_slope", lambda w: 18 * w - 5).passed
    write("exercises/x.py", DEFINITION.replace("half_step", "my_slope"))
    assert_is_half_step("my_slope")
    write("cell.py", "import gdkit\n@gdkit.exercise(cases=[1])\ndef my_slope(w): return 7")
    runpy.run_path("cell.py")
    assert checked("my_slope", lambda w: 7).passed


def test_words_tuples_and_functions_as_arguments():
    @gdkit.exercise(cases=[("up", (1, 2), max), ("down", (4, 3), min)])
    def labelled(word, pair, choose):
        return word, choose(pair)

    assert checked("labelled", lambda word, pair, choose: [word, choose(*pair)]).passed
    wrong = checked("labelled", lambda word, pair, choose: ("up", choose(pair)))
    assert "labelled(word='down', pair=(4, 3), choose=min)" in wrong.message


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (dict(change={"2": "3"}), "has no words"),
        (dict(says=" ", change={"2": "3"}), "has no words"),
        ("Too big.", "as a dict"),
        (dict(says="No.", chnage={"2": "3"}), "as a dict"),
        (dict(says="No."), "how to know"),
        (dict(says="No.", change={"2": "3"}, like=abs), "just one"),
        (dict(says="No.", change=("2", "3")), "must be a dict"),
        (dict(says="No.", like="3 * w"), "must be functions"),
        (dict(says="No.", when=True), "must be functions"),
        (dict(says="No.", like=lambda: 1), "raises TypeError"),
        (dict(says="No.", change={"7": "3"}), "not in twice"),
        (dict(says="No.", change={"2": "(2"}), "breaks twice"),
        (dict(says="No.", change={"twice": "thrice"}), "breaks twice"),
        (dict(says="No.", change={"2": "two"}), "raises NameError"),
        (dict(says="No.", change={"*": "+"}), "No case of twice tells"),
    ],
)
def test_a_faulty_mistake_is_refused_when_it_is_defined(mistake, words):
    with pytest.raises(ValueError, match=words):

        @gdkit.exercise(cases=[2], mistakes={"slip": mistake})
        def twice(w):
            return 2 * w

    assert "twice" not in DEFINED


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "cases="),
        (dict(cases=[]), "cases="),
        (dict(cases=[(1, 2)]), "cases="),
        (dict(cases=[None]), "must return numbers"),
        (dict(cases=[1], mistakes=["slip"]), "must be a dict"),
        (dict(cases=[1], mistakes={"slip": dict(says="No.", change={"w": "v"})}), "Give like="),
    ],
)
def test_a_faulty_exercise_is_refused_when_it_is_defined(options, words):
    with pytest.raises(ValueError, match=words):
        gdkit.exercise(**options)(lambda w: w)
