"""Each exercise's answer, spelled in other right ways, and with each mistake typed in as a student would."""

import _thread
import re
import signal
import threading

import numpy as np
import pytest

import gdkit
from gdkit import check
from gdkit.checking import EXERCISES
from gdkit.course.editions import solved
from gdkit.course.notebooks import execute, lessons, read
from tests.checking.student_answers import ANSWERS


def student(name, body):
    names = {"np": np, "gdkit": gdkit, "norm": np.linalg.norm}
    lines = body.replace("\n", "\n    ")
    exec(f"def {name}({', '.join(EXERCISES[name].arguments)}):\n    {lines}", names)
    return names[name]


@pytest.mark.parametrize(
    ("name", "mistake", "body"), [(name, *answer) for name, answers in ANSWERS.items() for answer in answers]
)
def test_an_answer_gets_its_name(name, mistake, body):
    feedback = check(student(name, body))
    assert (feedback.mistake, feedback.passed) == (mistake, mistake is None), feedback.message


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mistake_and_several_right_spellings_are_tried(name):
    tried = [mistake for mistake, _ in ANSWERS[name]]
    assert {slip.partition(":")[0] for slip in EXERCISES[name].mistakes} <= set(tried) and tried.count(
        None
    ) >= 2


@pytest.mark.parametrize("name", EXERCISES)
def test_anything_at_all_becomes_feedback(name):
    exercise = EXERCISES[name]
    assert check(student(name, "return ...")).mistake == "not-attempted"
    assert check(student(name, "return 1 / 0")).mistake == "error"
    for value in ["None", "'<b>'", "np.ones((7, 9))", "{}", "float('nan')", "[[1], 2, None]", "1j"]:
        feedback = check(student(name, f"return {value}"))
        assert (
            feedback.mistake == ("no-yield" if exercise.yields else "unknown")
            and "<b>" not in feedback._repr_html_()
        )
    if exercise.arguments:
        assert not check(student(name, f"return {exercise.answer(exercise.cases[0])!r}")).passed
    else:
        assert check(student(name, "return 123")).example == []  # it would be the answer


def test_the_smallest_example_and_the_picture():
    body = "t0 = theta[0] - alpha * np.mean(theta[0] + theta[1] * x - y)\n"
    body += "return t0, theta[1] - alpha * np.mean((t0 + theta[1] * x - y) * x)"
    feedback = check(student("regression_step", body))
    for words in ["θ₀ changed before θ₁'s derivative was taken", "[0.4, 1.095]", "[0.4, 1.175]"]:
        assert words in feedback.message
    assert "<img" in feedback._repr_html_() and not np.allclose(*(run.path for run in feedback.paths))


def test_an_error_names_its_line():
    def mse_cost(theta, x, y):
        return theta[2]

    assert re.search(r"IndexError.*return theta\[2\]", check(mse_cost).message, re.S)


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("alpha * dJ", "call it"),
        ("alpha(w)", "every *"),
        ("w ^ 2", "**"),
        ("alpha * [w]", "np.array"),
        ("m", "len(x)"),
    ],
)
def test_pythons_complaints_are_translated(body, hint):
    feedback = check(student("scalar_descent", f"return {body}"))
    assert hint in feedback.hint and "Given" not in feedback.message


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
def test_no_check_passes_for_students_and_all_pass_with_the_answers(path):
    untouched = read(path)  # nbval checks that these saved outputs are what the cells give
    assert len(verdicts(untouched)) >= 3 and all(
        words.startswith("Your turn") for words in verdicts(untouched)
    )
    assert any("predict" in cell.metadata.get("tags", []) for cell in untouched.cells)
    answered = solved(untouched, path)
    execute(answered, path)
    assert all(words.startswith("Correct.") for words in verdicts(answered)), verdicts(answered)
