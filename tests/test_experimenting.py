"""Students change numbers, run cells again and guess at Predicts. The lessons must stand up to it."""

import ast
import contextlib
import io
import re
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from gdkit import plot
from gdkit.course.notebooks import all_notebooks, read
from gdkit.explorer.widget import Explorer

each_lesson = pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: path.stem)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def shown_by(source, names):
    """Run a cell. Returns what it printed, and its last value."""
    *body, last = ast.parse(source).body
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
        if not isinstance(last, ast.Expr):
            exec(compile(ast.Module([last], []), "<cell>", "exec"), names)
            return printed.getvalue()
        value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    plt.close("all")
    if isinstance(value, Explorer):
        return printed.getvalue(), value.opening
    return printed.getvalue(), repr(value)


def print_figure(caption):
    lines = [line for ax in plt.gcf().axes for line in ax.lines]
    print(caption, [np.nansum(line.get_xydata()) for line in lines])
    plt.close("all")


@each_lesson
def test_its_numbers_hold_and_any_cell_can_be_run_again(path, monkeypatch):
    monkeypatch.setattr(plot, "show", print_figure)
    for module in ("drawing.terrain", "explorer.defaults"):  # else load changes the detail
        monkeypatch.setattr(f"gdkit.{module}.SECONDS", 1e9)
    monkeypatch.chdir(path.parent)
    sources = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    names = {}
    first = [shown_by(source, names) for source in sources]
    at_the_end = dict(names)
    if path.stem != "playground":
        numbers = Path(__file__).parent / f"lessons/numbers_{path.stem[:2]}.py"
        exec(compile(numbers.read_bytes(), numbers, "exec"), dict(names))
    for source, expected in zip(sources, first, strict=True):
        names.update(at_the_end)
        assert shown_by(source, names) == expected, source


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
