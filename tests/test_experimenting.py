"""Students change numbers, run cells again and guess at Predicts. The lessons must stand up to it."""

import contextlib
import io
import re
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from gdkit import plot
from gdkit.course.editions import solved
from gdkit.course.notebooks import lessons, read
from gdkit.explorer import page
from gdkit.explorer.widget import Explorer
from tests.explorer.seen import assert_the_runs_can_be_seen
from tests.running import all_notebooks, record_checks, run_cell, runnable_notebooks

each_lesson = pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: path.stem)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def shown_by(source, names):
    """Run a cell. Returns what it printed, and its last value."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        value = run_cell(source, names)
    plt.close("all")
    if isinstance(value, Explorer):
        return printed.getvalue(), value.opening
    return printed.getvalue(), repr(value)


def print_figure(caption):
    lines = [line for ax in plt.gcf().axes for line in ax.lines]
    print(caption, [np.nansum(line.get_xydata()) for line in lines])
    plt.close("all")


def check_numbers(path, names):
    """Those that the lesson's prose quotes."""
    if path in lessons():
        numbers = Path(__file__).parent / f"lessons/numbers_{path.stem[:2]}.py"
        exec(compile(numbers.read_bytes(), numbers, "exec"), dict(names))


def move_every_notch(ui):
    for key in ui._scene.keys:
        frame = ui._scene.frame(key)
        drawn = "".join(piece for mark in frame["marks"] for piece in mark["pieces"])
        drawn = re.sub(r"m[^ML]*", "", drawn)  # a ring or a square, drawn from its centre
        numbers = np.array(re.findall(r"-?[\d.]+", drawn), dtype=float)
        assert "error" not in [row["outcome"] for row in frame["rows"]], frame["rows"]
        assert re.fullmatch(r"[-MLZh\d., ]+", drawn) and numbers.max() < 500
        assert_the_runs_can_be_seen(ui._scene, key)
    assert len(page.fragment(ui._scene, ui.key, budget=0).encode()) < 1_000_000


@pytest.fixture
def work_through(monkeypatch):
    """Runs a lesson, checks its numbers, moves every notch, and runs each cell again from the final state.

    Returns the feedback on each exercise, by name.
    """
    monkeypatch.setattr(plot, "show", print_figure)
    for module in ("drawing.terrain", "explorer.defaults"):  # else load changes the detail
        monkeypatch.setattr(f"gdkit.{module}.SECONDS", 1e9)
    feedback, made, build = record_checks(monkeypatch), [], Explorer.__init__
    monkeypatch.setattr(Explorer, "__init__", lambda ui, scene: build(ui, scene) or made.append(ui))

    def run(notebook, path):
        monkeypatch.chdir(path.parent)
        sources = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        names = {}
        first = [shown_by(source, names) for source in sources]
        at_the_end, explorers = dict(names), list(made)
        check_numbers(path, names)
        assert explorers
        for ui in explorers:
            move_every_notch(ui)
        for source, expected in zip(sources, first, strict=True):
            names.update(at_the_end)
            assert shown_by(source, names) == expected, source
        return feedback

    return run


@pytest.mark.slow
@pytest.mark.parametrize("path", runnable_notebooks())
def test_a_solved_lesson_passes_its_checks_and_stands_up_to_experiment(path, work_through):
    """nbval and the browser tests run each lesson unsolved."""
    notebook = read(path)
    feedback = work_through(solved(notebook, path), path)
    assert len(feedback) >= sum(tagged(cell, "exercise") for cell in notebook.cells)
    assert {name: said for name, said in feedback.items() if not said.passed} == {}


@pytest.mark.slow
@pytest.mark.parametrize("number", ["13", "15"])
def test_a_lesson_stands_up_as_well_on_the_courses_answers(number, work_through):
    """Its later cells run the student's functions if they pass, and otherwise the course's."""
    (path,) = [path for path in lessons() if path.stem.startswith(number)]
    feedback = work_through(read(path), path)
    assert {said.mistake for said in feedback.values()} == {"not-attempted"}


@each_lesson
def test_no_assertion_punishes_a_changed_number(path):
    for cell in (cell for cell in read(path).cells if cell.cell_type == "code"):
        assert not re.search(r"^\s*assert|assert_\w+\(", cell.source, re.M), cell.source


def predicts(path):
    """For each question: the length of every option, and which is right."""
    for cell in read(path).cells:
        if tagged(cell, "predict"):
            options = re.findall(r"<summary>(.*?)</summary>(.*?)</details>", cell.source, re.S)
            (right,) = [i for i, (_, why) in enumerate(options) if "**Right.**" in why]
            yield [len(re.sub(r"<.*?>", "", option)) for option, _ in options], right


@each_lesson
def test_the_options_of_a_predict_are_of_like_length(path):
    for lengths, _ in predicts(path):
        assert max(lengths) <= 1.3 * min(lengths) + 4, lengths


@each_lesson
def test_a_lesson_moves_the_right_answer_about(path):
    places = Counter(right for _, right in predicts(path))
    assert max(places.values(), default=0) <= -(-places.total() // 3)


def test_no_way_of_guessing_beats_chance_by_much():
    questions = [question for path in all_notebooks() for question in predicts(path)]
    chance = np.mean([1 / len(lengths) for lengths, _ in questions])
    for place in range(3):
        assert np.mean([right == place for _, right in questions]) < chance + 0.12
    for pick in (min, max):  # between options of one length, the guesser tosses a coin
        wins = [
            (lengths[right] == pick(lengths)) / lengths.count(pick(lengths)) for lengths, right in questions
        ]
        assert chance - 0.18 < np.mean(wins) < chance + 0.12
