"""The engine that lessons 13 and 15 hold in their cells, and how it takes in a student's functions."""

import ast
import sys
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit.course.notebooks import lessons, read
from tests.browser import watched_page
from tests.running import run_cell

RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(7, 3)), RNG.normal(size=(7, 2))


@cache
def cells(number):
    (path,) = [path for path in lessons() if path.stem.startswith(number)]
    return [cell.source for cell in read(path).cells if cell.cell_type == "code"]


def cell_with(words, number="13"):
    return next(source for source in cells(number) if words in source)


def up_to(words, number):
    """The names after the lesson's cells as far as the one with these words, without the pictures."""
    names = {}
    for source in cells(number)[: cells(number).index(cell_with(words, number)) + 1]:
        if "Drawing code" not in source and "gdkit.explore" not in source:
            run_cell(source, names)
    return names


@pytest.fixture(scope="module")
def engine():
    return up_to("def pack", "15")


def definitions(number):
    nodes = [node for source in cells(number) for node in ast.parse(source).body]
    nodes += [part for node in nodes if getattr(node, "name", "") == "course" for part in node.body]
    return {node.name: ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def test_both_lessons_have_the_same_engine():
    first, second = definitions("13"), definitions("15")
    names = [node.name for node in ast.parse(cell_with("def pack", "15")).body]
    assert len(names) > 10 and [first[name] for name in names] == [second[name] for name in names]


@pytest.mark.parametrize(
    "formula",
    [
        "(a * 3 + b - 3) ** 2",
        "-a + 5 * b - (2 - a) * (1 + b)",
        "a / b + 2 / a - b / 4",
        "a**3 * b**-2 + b**0.5",
        "np.float64(2) * a - np.int64(3) * b * b",
        "a * a * a",
    ],
)
def test_ordinary_formulas(engine, formula):
    def J(w):
        return eval(formula, {"a": w[0], "b": w[1], "np": np})

    assert_allclose(engine["auto_gradient"](J, [2, 3]), gdkit.numerical_gradient(J, [2, 3]), atol=1e-7)


def test_a_loop_over_many_rows_gives_the_gradient_of_least_squares(engine):
    x, y = RNG.normal(size=(2, 3000))

    def J(w):
        return sum((w[0] + xi * w[1] - yi) ** 2 for xi, yi in zip(x, y, strict=True)) / (2 * len(x))

    assert_allclose(engine["auto_gradient"](J, [1, 2]), gdkit.MeanSquaredError(x, y).grad([1, 2]))


@pytest.mark.parametrize(
    "formula",
    [
        "mean((X @ W + b - Y) ** 2)",
        "mean(tanh(b + X @ W) * b * c) + 0.1 * mean(W**2)",
        "mean((Y - c * tanh(X @ W) / (2 + b**2)) ** 2)",
        "mean(tanh(X @ W @ Y.T) @ (X @ W)) - c",
    ],
)
def test_arrays_and_broadcasting(engine, formula):
    start = [RNG.normal(size=shape) for shape in [(3, 2), 2, ()]]

    def J(parameters):
        return eval(formula, engine | dict(zip("Wbc", parameters, strict=True), X=X, Y=Y))

    def of_vector(w):
        return J([engine["Node"](array) for array in engine["unpack"](w, start)]).value

    expected = gdkit.numerical_gradient(of_vector, engine["pack"](start))
    assert_allclose(engine["pack"](engine["auto_gradient"](J, start)), expected, atol=1e-7)


def test_a_slip_in_the_shapes_is_an_error_and_not_a_wrong_gradient(engine):
    with pytest.raises(ValueError, match=r"\(7, 1\) and \(7, 7\) don't match"):
        engine["auto_gradient"](lambda p: engine["mean"]((X @ p[0] - Y[:, 0]) ** 2), [np.ones((3, 1))])
    with pytest.raises(ValueError, match="one number"):
        engine["auto_gradient"](lambda p: X @ p[0], [np.ones((3, 1))])


def test_the_engine_runs_the_students_code_only_while_it_passes(capsys):
    names = up_to("def squared_error", "13")
    exercise, trial = cell_with("def my_product_rule"), cell_with("def squared_error")

    def said_after(*sources):
        for source in [*sources, trial]:
            capsys.readouterr()
            run_cell(source, names)
        said = capsys.readouterr().out
        assert "backpropagation:    [24.  8.]" in said
        return said

    right, wrong = (exercise.replace("..., ...", each) for each in ("b * upstream, a * upstream", "b, a"))
    assert "Your code: product_rule." in said_after(right)
    assert "Your code: product_rule." in said_after(
        cells("13")[0], cell_with("class course"), cell_with("class Node")
    )
    assert "Your code: none yet." in said_after(wrong)
    assert names["my_product_rule"](2, 3, 8) == [3, 2]  # theirs is still there, to be tried and mended


@pytest.fixture(scope="module")
def project():
    return up_to("def cost_of", "15")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "passes", "words"),
    [
        ("32", "32", True, "of the 360 validation digits correctly"),
        ("32", "50", True, "You have built"),
        ("1 / np.sqrt(64)", "3", False, "The target is 96%"),
        ("max_steps=510", "max_steps=30", False, "The target is 96%"),
        ("run.w", "pack(start)", False, "The target is 96%"),
        ("start), X_new)", "start), X)", False, "a list of 1,077 numbers. It should give 360 digits"),
        ("start), X_new)", "start), X_val)", False, "predicts for X_val. Predict for X_new"),
        ("start), X_new)", "start), X_train[:360])", False, "takes X_train from another cell"),
        ("return predict(", "return 1.5 + predict(", False, "not digits"),
        ("return predict(", "return 0 * predict(", False, "every one of them a 0"),
        ("(32, 10)", "(10, 32)", False, "<an array of shape (1077, 64)>"),
    ],
)
def test_the_whole_model_is_judged_by_its_validation_accuracy(project, old, new, passes, words):
    answer = gdkit.checking.library.definitions(lessons()[0].parent)["my_classifier"].answer
    assert old in answer
    names = dict(project)
    run_cell(answer.replace(old, new), names)
    feedback = gdkit.check(names["my_classifier"])
    assert feedback.passed == passes and words in feedback.message and len(feedback.message) < 1000


def test_lesson_15_does_without_pytorch(project, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    run_cell(cell_with("import torch", "15"), dict(project))
    assert "PyTorch is not installed" in capsys.readouterr().out


def test_the_slider_for_the_first_weights_shows_one_table_at_a_time(browser):
    (path,) = [path for path in lessons() if path.stem.startswith("15")]
    (cell,) = [cell for cell in read(path).cells if "def spread_slider" in cell.source]
    page = watched_page(browser, 800, 600, offline=True)
    page.set_content(cell.outputs[0].data["text/html"])
    for key, spread in [("ArrowRight", "0.03"), ("End", "10"), ("Home", "0.003")]:
        page.get_by_label("spread").press(key)
        assert page.locator("b:visible").all_inner_texts() == [f"spread {spread}"]
    assert page.errors == []


def test_a_judge_takes_one_case():
    with pytest.raises(ValueError, match="one case"):
        gdkit.exercise(cases=[1, 2], judge=lambda result: (True, ""))(lambda x: x)
