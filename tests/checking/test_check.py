"""Each exercise's answer, spelled in other right ways, and with each mistake typed in as a student would."""

import _thread
import re
import signal
import threading

import numpy as np
import pytest

from gdkit import check
from gdkit.course.notebooks import execute, lessons, read
from tests.browser import write_notebook
from tests.checking.students import ANSWERS, EXERCISES, student


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mistake", "body"), [(name, *answer) for name in EXERCISES for answer in ANSWERS[name]]
)
def test_an_answer_gets_its_name(name, mistake, body):
    feedback = check(student(name, body))
    assert (feedback.mistake, feedback.passed) == (mistake, mistake is None), feedback.message


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mistake_and_several_right_spellings_are_tried(name):
    tried = [mistake for mistake, _ in ANSWERS[name]]
    assert {mistake.name for mistake in EXERCISES[name].mistakes} <= set(tried)
    assert tried.count(None) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_anything_at_all_becomes_feedback(name):
    exercise = EXERCISES[name]
    assert check(student(name, "return ...")).mistake == "not-attempted"
    assert check(student(name, "return 1 / 0")).mistake == "error"
    for value in [
        "None",
        "'<b>'",
        "np.ones((7, 9))",
        "{}",
        "float('nan')",
        "[[1], 2, None]",
        "1j",
        "10**400",
    ]:
        feedback = check(student(name, f"return {value}"))
        assert feedback.mistake in ("no-yield", "unknown", "unused-argument"), value
        assert "<b>" not in feedback._repr_html_()
    if exercise.arguments:
        assert not check(student(name, f"return {exercise.right[0].result!r}")).passed
    else:
        assert not check(student(name, "return 123")).example  # it would be the answer


def test_the_smallest_example_and_the_picture():
    body = "t0 = theta[0] - alpha * np.mean(theta[0] + theta[1] * x - y)\n"
    body += "return t0, theta[1] - alpha * np.mean((t0 + theta[1] * x - y) * x)"
    feedback = check(student("regression_step", body))
    for words in ["you change θ₀ before you take the derivative for θ₁", "[0.4, 1.095]", "[0.4, 1.175]"]:
        assert words in feedback.message
    assert "<img" in feedback._repr_html_() and not np.allclose(*(run.path for run in feedback.paths))


def test_an_error_names_its_line():
    def mse_cost(theta, x, y):
        return theta[2]

    assert re.search(r"IndexError.*return theta\[2\]", check(mse_cost).message, re.S)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("return alpha * dJ", "call it"),
        ("return dJ.grad(w)", "with no dot"),
        ("return dJ.backward()", "First call it"),
        ("return np.ones((2, 3)) @ np.ones((2, 3))", "as many columns"),
        ("return np.zeros(steps, 2)", "brackets of its own"),
        ("return np.ones(2).argmax(dim=0)", "numpy writes axis"),
        ("return dJ[w]", "round brackets"),
        ("return 2(w - 1)", "every *"),
        ("return (w + 1)(w - 1)", "every *"),
        ("return np.array([w])(0)", "every *"),
        ("w = np.array([w]); return w(0)", "square brackets"),
        ("return gdkit.descend(dJ, w, alpha).cost()", "use no brackets"),
        ("return w ^ 2", "**"),
        ("return alpha * [w]", "not on a list"),
        ("return m", "with len"),
        ("low = None; return w < low", "compared with a number"),
        ("path = [].append(w); path.append(w)", "append gives None"),
        ("return 1 if np.ones(2) > 0 else 0", "np.all"),
        ("return [w].mean()", ""),
        ("return None + 1", ""),
        ("return [w][5]", ""),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_hint_fits_the_line_that_failed_or_there_is_none(line, hint):
    feedback = check(student("scalar_descent", line))
    assert hint in feedback.hint and bool(hint) == bool(feedback.hint) and "Given" not in feedback.message


@pytest.mark.parametrize("name", ["mse_gradient", "regression_step"])
def test_a_doubled_gradient_is_not_sent_to_the_costs_factor(name):
    doubled = next(body for mistake, body in ANSWERS[name] if mistake == "missing-half")
    message = check(student(name, doubled)).message
    assert "2/m" in message and "1/(2m)" not in message


def test_a_best_alpha_that_is_never_set_is_not_told_to_add_a_return():
    assert "what you return is None" in check(student("best_alpha", "best = None\nreturn best")).hint
    assert "no value yet" in check(student("best_alpha", "if not alphas: best = 1\nreturn best")).hint


def test_a_wrong_answer_is_never_drawn_on_the_right_path():
    body = "return list(gdkit.descend(gdkit.problems.parabola, w, alpha, max_steps=steps).path.ravel())"
    feedback = check(student("scalar_descent", body))
    assert "never calls dJ" in feedback.message and not feedback.paths


@pytest.mark.parametrize(
    ("numbers", "words"), [("0.8, 5", "Only the second"), ("5, 0.32", "Only the first"), ("5, 5", "Neither")]
)
def test_a_hand_calculation_says_which_number_is_wrong(numbers, words):
    assert words in check(student("two_steps_by_hand", f"return {numbers}")).message


def test_wrong_names_and_arguments():
    def mse_cots(theta, x, y): ...
    def mse_cost(x, y): ...

    assert "Did you mean mse_cost?" in check(mse_cots).message
    assert "def mse_cost(theta, x, y):" in check(mse_cost).message
    assert "no brackets" in check(11.25).message


def test_an_endless_loop():
    assert "never ends" in check(student("scalar_descent", "while True: dJ(w)")).message

    def mse_cost(theta, x, y):
        threading.Timer(0.05, _thread.interrupt_main).start()
        while True:
            pass

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl+C
    try:
        assert "interrupted" in check(mse_cost).message
    finally:
        signal.signal(signal.SIGINT, before)


def verdicts(notebook):
    cells = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]
    return [cell.outputs[-1].data["text/plain"] for cell in cells]


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_a_lesson_leaves_every_exercise_to_the_student(path):
    untouched = read(path)  # nbval checks that these saved outputs are what the cells give
    assert len(verdicts(untouched)) >= 3 and all(
        words.startswith("Your turn") for words in verdicts(untouched)
    )
    assert any("predict" in cell.metadata.get("tags", []) for cell in untouched.cells)


@pytest.mark.slow
def test_the_verdict_shows_once_wherever_the_call_stands(tmp_path):
    calls = [
        "gdkit.check(f)",
        "gdkit.check(f)\nx = 1",
        "display(gdkit.check(f))",
        "kept = gdkit.check(f)",
        "kept",
    ]
    path = tmp_path / "calls.ipynb"
    write_notebook(path, "import gdkit\nf = lambda w: 18 * w - 5 + 0j\nf.__name__ = 'my_slope'", *calls)
    notebook = read(path)
    execute(notebook, path)
    for cell in notebook.cells[1:]:
        assert [output.data["text/html"].count("✓") for output in cell.outputs] == [1], cell.source
