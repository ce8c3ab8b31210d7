"""Run a student's function, and name the mistake from how it behaves."""

import difflib
import re
import traceback
from typing import Any

import numpy as np

from ..arguments import Function
from ..formats import plural
from ..run import Run
from ..slips import takes
from . import library
from .attempts import Attempt, Case, Given
from .definition import Exercise
from .feedback import Feedback
from .mistake import Mistake
from .python_hints import PYTHON_HINTS
from .results import alike, blank, outline, simple, written

PLACES = ["first", "second", "third", "fourth", "fifth", "sixth"]

# This can happen in any exercise that yields, and is known without being described.
NO_YIELD = Mistake(
    "no-yield",
    "Your function has no yield. return ends it for good, while yield hands back one value and then "
    "carries on from the same place.",
    "Put a yield inside a loop.",
)


def check(function: Function) -> Feedback:
    """Check an exercise, and show the verdict. The function's name says which exercise it is."""
    feedback = _feedback_on(function)
    feedback.show()
    return feedback


def _feedback_on(function: Function) -> Feedback:
    if not callable(function):
        return Feedback("unknown", "Give check the function itself, with no brackets: check(my_function).")
    name = getattr(function, "__name__", "")
    exercise = library.find(name)
    if exercise is None:
        near = difflib.get_close_matches(name, library.names(), n=1)
        hint = f"Did you mean {near[0]}?" if near else "Keep the name that the lesson gave the function."
        return Feedback("unknown", f"There is no exercise called {name}.", hint=hint)
    return judge(exercise, function)


def judge(exercise: Exercise, function: Function) -> Feedback:
    attempts: list[Attempt] = []
    for case in exercise.cases:
        try:
            attempts.append(exercise.attempt(function, case))
            if blank(attempts[-1].result):
                raise NotImplementedError
        except NotImplementedError:
            return Feedback("not-attempted", "Your turn: replace every ... and run the cell again.")
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            # A mistake that showed on an earlier example explains more than this crash would.
            if isinstance(error, KeyboardInterrupt) or _first_wrong(exercise, attempts) is None:
                return _crashed(exercise, function, case, error)
            break
    wrong = _first_wrong(exercise, attempts)
    return _right(exercise, attempts) if wrong is None else _wrong(exercise, function, attempts, wrong)


def _first_wrong(exercise: Exercise, attempts: list[Attempt]) -> int | None:
    for i, (got, right) in enumerate(zip(attempts, exercise.right, strict=False)):  # a crash ends them early
        if not alike(got.result, right.result, exercise.tolerance) or (exercise.yields and not got.yielded):
            return i
    return None


def _right(exercise: Exercise, attempts: list[Attempt]) -> Feedback:
    """Right results pass, unless the function has changed an array that it was given."""
    passed = Feedback(None, exercise.takeaway)
    if exercise.yields:  # an optimizer is handed its own copy of w, so it may do as it likes with it
        return passed
    for case, got, right in zip(exercise.cases, attempts, exercise.right, strict=True):
        for name, after, expected in zip(exercise.arguments, got.arguments, right.arguments, strict=False):
            if isinstance(after, np.ndarray) and not alike(simple(after), simple(expected), 1e-9):
                return Feedback(
                    "changes-input",
                    "The result is right, but your function changed the caller's array. A second call would "
                    "not start from the same numbers.",
                    "Operations such as -= and w[0] = ... alter an array for everyone who holds it.",
                    [exercise.call(case), f"{name} afterwards: {written(simple(after))}"],
                )
    return passed


def _wrong(exercise: Exercise, function: Function, attempts: list[Attempt], i: int) -> Feedback:
    got = attempts[i].result
    right = exercise.right[i].result
    if exercise.yields and not attempts[i].yielded:
        mistake = NO_YIELD
    else:
        known = exercise.recognise(function, [each.result for each in attempts])
        mistake = known or _unused_argument(exercise, attempts) or _unknown(exercise, got, right)
    if not exercise.arguments:  # in a hand calculation, the expected value is the answer: don't show it
        which = _which_numbers(got, right, exercise.tolerance)
        return Feedback(mistake.name, f"{mistake.says} {which}".strip(), mistake.hint)
    example = [
        exercise.call(exercise.cases[i]),
        f"yours:    {written(got)}",
        f"expected: {written(right)}",
    ]
    return Feedback(mistake.name, mistake.says, mistake.hint, example, _paths(exercise, function))


def _unused_argument(exercise: Exercise, attempts: list[Attempt]) -> Mistake | None:
    """A function that was handed in and never called. Usually one from an earlier cell took its place."""
    result = attempts[0].result
    if outline(result) != outline(exercise.right[0].result) or not alike(result, result, 0):
        return None  # the wrong kind of result, or nan, is the first thing to mend
    unused = _called(exercise.right) - _called(attempts)
    for place, name in enumerate(exercise.arguments):
        if place in unused:
            hint = "Are you using a function or a formula from another cell in its place?"
            return Mistake("unused-argument", f"Your function never calls {name}, which it is given.", hint)
    return None


def _called(attempts: list[Attempt]) -> set[int]:
    """The places of the arguments that were called."""
    return {
        i
        for each in attempts
        for i, value in enumerate(each.arguments)
        if isinstance(value, Given) and value.calls
    }


def _unknown(exercise: Exercise, got: Any, right: Any) -> Mistake:
    if got is None:
        return Mistake(
            "unknown",
            "Your function gave back None.",
            "Either it ends without meeting a return line, or what you return is still None. "
            "Neither print(...) nor a list's append(...) gives a value.",
        )
    if exercise.yields and len(got) < len(right):
        says = f"Your function ends after {plural(len(got), 'value')}."
        return Mistake("unknown", says, "It should never end by itself: its caller stops asking.")
    if outline(got) != outline(right):
        return Mistake("unknown", f"Your function gave {outline(got)}, not {outline(right)}.", exercise.hint)
    return Mistake("unknown", "That isn't right yet, and it isn't one of the common mistakes.", exercise.hint)


def _which_numbers(got: object, right: object, tolerance: float) -> str:
    if not (isinstance(got, list) and isinstance(right, list) and 1 < len(got) == len(right) <= len(PLACES)):
        return ""
    wrong = [place for place, a, b in zip(PLACES, got, right, strict=False) if not alike(a, b, tolerance)]
    if len(wrong) == len(right):
        return "Neither number is right." if len(right) == 2 else "None of the numbers is right."
    return f"Only the {' and '.join(wrong)} {'number is' if len(wrong) == 1 else 'numbers are'} wrong."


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
    if lines and lines[-1]:
        example.append(f"at the line: {lines[-1]}")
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
    hint = next(hint for pattern, hint in PYTHON_HINTS.items() if re.search(pattern, complaint))
    return Feedback("error", f"Your function stopped with {complaint}", hint, example)
