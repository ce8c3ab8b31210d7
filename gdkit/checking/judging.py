"""Run a student's function on an exercise's cases, and give the verdict."""

import difflib
import re
import traceback

import numpy as np

from ..arguments import Function
from ..run import Run
from ..slips import takes
from . import library
from .attempts import Attempt, Case
from .definition import Exercise
from .diagnosis import Diagnosis, diagnose, leftovers, which_numbers
from .feedback import Feedback
from .outsiders import outsiders
from .python_hints import hint_for
from .results import alike, entries, simple, written

# An argument counts as unchanged within rounding, however loosely the exercise compares results.
ROUNDING = 1e-9


def check(function: Function) -> Feedback:
    """Check an exercise, and show the verdict. The function's name says which exercise it is."""
    feedback = _feedback_on(function)
    feedback.show()
    return feedback


def _feedback_on(function: Function) -> Feedback:
    if not callable(function):
        return Feedback("unknown", "Give check the function itself, with no brackets: check(my_function).")
    name = getattr(function, "__name__", "")
    try:
        exercise = library.find(name)
    except ModuleNotFoundError as error:
        hint = "The top of the lesson says how to install it."
        return Feedback(
            "error", f"This exercise needs the package {error.name}, which is not installed.", hint
        )
    if exercise is None:
        near = difflib.get_close_matches(name, library.names(), n=1)
        hint = f"Did you mean {near[0]}?" if near else "Keep the name that the lesson gave the function."
        return Feedback("unknown", f"There is no exercise called {name}.", hint=hint)
    return judge(exercise, function)


def judge(exercise: Exercise, function: Function) -> Feedback:
    before = outsiders(function)
    attempts: list[Attempt] = []
    for case in exercise.cases:
        try:
            attempts.append(exercise.attempt(function, case))
        except KeyboardInterrupt as error:
            return _crashed(exercise, function, case, error)
        result = attempts[-1].result
        if isinstance(result, NotImplementedError) or any(entry is ... for entry in entries(result)):
            return Feedback("not-attempted", "Your turn: replace every ... and run the cell again.")
    if exercise.judge:
        feedback = _by_its_judge(exercise, exercise.judge, function, attempts[0].result)
    elif (wrong := _first_wrong(exercise, attempts)) is None:
        return _right(exercise, attempts)
    else:
        changed = [name for name, value in outsiders(function).items() if value != before.get(name)]
        case, result = exercise.cases[wrong], attempts[wrong].result
        if changed:
            return _wrong(exercise, function, wrong, result, leftovers(changed[0]))
        if isinstance(result, BaseException):
            feedback = _crashed(exercise, function, case, result)
        else:
            feedback = _wrong(
                exercise, function, wrong, result, diagnose(exercise, function, attempts, wrong)
            )
    if before and exercise.arguments and not feedback.passed:
        feedback.headline += (
            f" Note that it takes {' and '.join(before)} from another cell, and not from its own arguments."
        )
    return feedback


def _by_its_judge(exercise: Exercise, verdict_on: Function, function: Function, result: object) -> Feedback:
    if isinstance(result, BaseException):
        return _crashed(exercise, function, exercise.cases[0], result)
    passed, words = verdict_on(result)
    if passed:
        return Feedback(None, f"{words} {exercise.takeaway}".strip())
    return Feedback("unknown", words, exercise.hint)


def _first_wrong(exercise: Exercise, attempts: list[Attempt]) -> int | None:
    for i, (got, right) in enumerate(zip(attempts, exercise.right, strict=True)):
        if not exercise.alike(got.result, right.result) or (exercise.yields and not got.yielded):
            return i
    return None


def _right(exercise: Exercise, attempts: list[Attempt]) -> Feedback:
    """Right results pass, unless the function has changed an array that it was given."""
    passed = Feedback(None, exercise.takeaway)
    if exercise.yields:  # an optimizer is handed its own copy of w, so it may do as it likes with it
        return passed
    for case, got, right in zip(exercise.cases, attempts, exercise.right, strict=True):
        for name, after, expected in zip(exercise.arguments, got.arguments, right.arguments, strict=False):
            if isinstance(after, np.ndarray) and not alike(
                simple(after), simple(expected), ROUNDING, ROUNDING
            ):
                return Feedback(
                    "changes-input",
                    "The result is right, but your function changed the caller's array. A second call would "
                    "not start from the same numbers.",
                    "Operations such as -= and w[0] = ... alter an array for everyone who holds it.",
                    [exercise.call(case), f"{name} afterwards: {written(simple(after))}"],
                )
    return passed


def _wrong(exercise: Exercise, function: Function, i: int, got: object, found: Diagnosis) -> Feedback:
    right = exercise.right[i].result
    if not exercise.arguments:  # in a hand calculation, the expected value is the answer: don't show it
        which = which_numbers(exercise, got, right)
        return Feedback(found.name, f"{found.words} {which}".strip(), found.hint)
    example = [exercise.call(exercise.cases[i]), f"yours:    {written(got)}", f"expected: {written(right)}"]
    return Feedback(found.name, found.words, found.hint, example, _paths(exercise, function))


def _paths(exercise: Exercise, function: Function) -> list[Run]:
    """The student's path and the right one, where there is such a picture and it shows a difference."""
    if not exercise.walk:
        return []
    try:
        with np.errstate(all="ignore"):
            yours, right = (Run.from_path(*exercise.walk(each)) for each in (function, exercise.answer))
    except (Exception, KeyboardInterrupt):  # what it returned is no path; the words will have to do
        return []
    same = yours.path.shape == right.path.shape and np.allclose(yours.path, right.path)
    return [] if same else [yours, right]


def _crashed(exercise: Exercise, function: Function, case: Case, error: BaseException) -> Feedback:
    if not takes(function, *case):
        first_line = f"def {exercise.name}({', '.join(exercise.arguments)}):"
        return Feedback("error", "The function takes the wrong arguments.", f"Begin it with: {first_line}")
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == own_file]
    example = [exercise.call(case)]
    line = (lines and lines[-1]) or ""
    if line:
        example.append(f"at the line: {line}")
    if isinstance(error, KeyboardInterrupt):
        hint = "If it was stuck in a loop, ask what would ever make that loop end."
        return Feedback("error", "You interrupted your function.", hint, example)
    complaint = f"{type(error).__name__}: {error}".replace("'Given'", "'function'")
    if re.search(r"Cannot cast .* to dtype\('int", complaint):
        return Feedback(
            "integer-truncation",
            "It fails on an array of whole numbers. Such an array, or a copy of it, can't hold decimals.",
            "Try np.array([1, 2]).dtype. What kind of array do you need?",
            example,
        )
    headline = f"Your function stopped with {complaint.rstrip('. ')}."
    return Feedback("error", headline, hint_for(complaint, line), example)
