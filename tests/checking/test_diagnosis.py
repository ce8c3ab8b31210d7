"""Facts come first, and a cause needs evidence. An instructor's exercise gains both, with no extra work."""

import math
import sys

import numpy as np
import pytest

import gdkit
from gdkit import check
from gdkit.checking.definition import DEFINED
from tests.checking.students import cell


@pytest.fixture(autouse=True)
def an_instructors_exercises():
    before = DEFINED.copy()

    @gdkit.exercise(
        cases=[(8.0, 1), (3.0, 2), (-5.0, 4)],
        mistakes={
            "doubles": dict(says="You doubled.", change={"/ 2": "* 2"}),
            "no-start": dict(says="The start is left out.", change={"[w]": "[]"}),
            "root": dict(says="You took a square root.", change={"w / 2": "np.sqrt(w)"}),
            "subtracts": dict(says="You subtracted w.", change={"w / 2": "w - w", "[w]": "[0]"}),
            "thirds": dict(says="You divided by 3.", change={"/ 2": "/ 3"}),
            "also-thirds": dict(says="You took two thirds away.", change={"w / 2": "w - 2 * w / 3"}),
            "deaf": dict(says="You ignore w.", when=lambda f: repr(f(1.0, 2)) == repr(f(5.0, 2))),
        },
    )
    def halves(w, steps):
        path = [w]
        for _ in range(steps):
            w = w / 2
            path.append(w)
        return path

    @gdkit.exercise()
    def by_hand():
        return 2 / 3, 0.32, 43

    yield
    DEFINED.clear()
    DEFINED.update(before)


RIGHT = """
def halves(w, steps):
    path = [w]
    for _ in range(steps):
        w = w / 2
        path.append(w)
    return path
"""


def edited(*changes, above=""):
    source = RIGHT
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return check(cell("halves", above + source))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("return path", "pass"), "gave back None"),
        (("return path", "print(path)"), "gave back None"),
        (("path.append(w)", "pass"), "gave a list of 1 number, where a list of 2 numbers was expected"),
        (("append(w)", "append([w])"), "the entry [1] is a list of 1 number, where a number was expected"),
        (("append(w)", "append(str(w))"), "the entry [1] is a word, where a number was expected"),
        (("return path", "return 0"), "gave a number, where a list of 2 numbers was expected"),
        (("return path", "return [0] * len(path)"), "nothing but 0 on every example"),
        (("return path", "return [8, 4]"), "gave a list of 2 numbers, where a list of 3 numbers"),
        (("/ 2", "/ np.random.uniform(3, 9)"), "another result when it is called again"),
        (("steps):\n    path = [w]", "steps, path=[]):\n    path.append(w)"), "another result when"),
        (("/ 2", "/ 3"), "That isn't right yet."),  # two of the mistakes give this
        (("w / 2", "10**400"), "The first wrong entry is [1]."),
        (("w / 2", "abs(w) / 2"), "It is right on 2 of the 3 examples."),
    ],
)
def test_a_fact_names_no_cause(changes, words):
    feedback = edited(*changes)
    assert feedback.mistake == "unknown" and words in feedback.headline


@pytest.mark.parametrize(
    ("changes", "mistake", "words"),
    [
        (("/ 2", "* 2"), "doubles", "This is the result you get if you doubled."),
        (("[w]", "[]"), "no-start", "was expected. This is the result you get from this mistake: The start"),
        (("/ 2", "* 2", "[w]", "[]"), "doubles", "two mistakes at once. One of them: You doubled."),
        (("w / 2", "w**0.5 if w > 0 else float('nan')"), "root", "you get if you took a square root."),
        (("path = [w]", "w = 8\n    path = [w]"), "deaf", "You ignore w."),
    ],
)
def test_a_cause_is_worded_by_its_evidence(changes, mistake, words):
    feedback = edited(*changes)
    assert feedback.mistake == mistake and words in feedback.headline
    assert ("result you get" in feedback.headline) == (mistake != "deaf")


@pytest.mark.parametrize(
    ("name", "source", "is_asked"),
    [
        ("by_hand", "def by_hand():\n    b = 0,32\n    return 2 / 3, b, 43", True),
        ("halves", RIGHT.replace("append(w)", "append((0,5 * path[0]))"), True),
        ("by_hand", "def by_hand(): return 2 / 3, np.array([0, 32]), 43", False),
        ("by_hand", "def by_hand(): return 2 / 3, (0.32, 1), 43", False),
    ],
)
def test_a_pair_in_place_of_a_number_may_be_a_decimal_comma(name, source, is_asked):
    headline = check(cell(name, source)).headline
    assert ("decimal comma" in headline) == is_asked
    assert "number is wrong" not in headline


def test_a_mistake_that_always_gives_nan_is_recognized():
    @gdkit.exercise(
        cases=[2.0, 3.0], mistakes={"minus": dict(says="You lost a sign.", change={"log(w": "log(-w"})}
    )
    def log_of(w):
        return np.log(w)

    assert check(cell("log_of", "def log_of(w): return float('nan')")).mistake == "minus"


@pytest.mark.parametrize("old", ["[]", "[1.0, 2.0]"])
def test_a_list_made_outside_is_named_however_often_it_is_checked(old):
    function = cell("halves", f"path = {old}" + RIGHT.replace("path = [w]", "path.append(w)"))
    for _ in range(2):
        assert "changes path, which was made outside it" in check(function).headline


def test_a_name_from_another_cell_gets_a_word_only_if_the_answer_is_wrong():
    assert (
        "takes n from another cell" in edited("range(steps)", "[0 for _ in range(n)]", above="n = 1").headline
    )
    assert "takes n from another cell" in edited("w / 2", "w / n[3]", above="n = [2]").headline
    assert edited("/ 2", "/ n", above="n = 2").message == "Correct. "
    assert (
        "another cell" not in edited("w / 2", "np.cos(twice(w))", above="def twice(w): return 2 * w").message
    )


@pytest.mark.parametrize(
    "column", ["np.array(path)[:, None]", "[np.array([w]) for w in path]", "tuple(path)"]
)
def test_a_column_is_as_good_as_a_list(column):
    assert edited("return path", f"return {column}").passed


@pytest.mark.parametrize("tensors", ["torch.stack(path)", "path", "iter(path)"])
def test_a_tensor_is_judged_by_its_value(tensors):
    pytest.importorskip("torch")
    start = "w = torch.tensor(w, requires_grad=True)\n    path = [w]"
    assert edited("path = [w]", start, "return path", f"return {tensors}", above="import torch").passed


@pytest.mark.parametrize(
    ("numbers", "is_near"),
    [
        ((0.67, 0.32, 43), True),
        ((0.666, 0.3, 43), True),
        ((0.6, 0.32, 43), False),
        ((2 / 3, 0.321, 43), False),
        ((2 / 3, 0.32, 42.9), False),
    ],
)
def test_a_hand_calculation_that_is_too_roughly_rounded(numbers, is_near):
    feedback = check(cell("by_hand", f"def by_hand(): return {numbers}"))
    assert not feedback.passed and ("near enough" in feedback.message) == is_near
    assert check(cell("by_hand", f"def by_hand(): return {round(2 / 3, 5)}, 0.32, {math.ceil(42.9)}")).passed


def test_an_exercise_whose_package_is_missing_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "torch", None)
    (tmp_path / "exercises").mkdir()
    definition = "import gdkit, torch\n@gdkit.exercise(cases=[1])\ndef doubled(w): return 2 * w"
    (tmp_path / "exercises/mine.py").write_text(definition)
    assert "needs the package torch" in check(cell("doubled", "def doubled(w): return 2 * w")).message


@pytest.mark.parametrize("unit", [1e-19, 1e-6, 1])
def test_tiny_units_do_not_let_a_wrong_answer_pass(unit):
    @gdkit.exercise(
        cases=[1, 2, 0], mistakes={"doubles": dict(says="You double.", like=lambda n: 2 * n * unit)}
    )
    def charge(n):
        return n * unit

    answers = [f"(n + 0.1 + 0.2 - 0.3) * {unit}", f"2 * n * {unit}", "0"]
    verdicts = [check(cell("charge", f"def charge(n): return {answer}")).mistake for answer in answers]
    assert verdicts == [None, "doubles", "unknown"]
