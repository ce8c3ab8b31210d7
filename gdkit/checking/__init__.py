"""Run a student's function, and name the mistake from how it behaves."""

import copy
import difflib
import inspect
import itertools
import re
import traceback
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..support.arguments import Function
from . import core, further
from .exercise import Case, Exercise, alike, blank, outline, simple, written
from .feedback import Feedback
from .mistakes import MISTAKES, PYTHON_HINTS

EXERCISES = {exercise.name: exercise for exercise in [*core.EXERCISES, *further.EXERCISES]}


def check(function: Function) -> Feedback:
    """Check an exercise. The function's name says which one it is."""
    if not callable(function):
        return Feedback("unknown", "Give check the function itself, with no brackets: check(my_function).")
    name = getattr(function, "__name__", "")
    if name not in EXERCISES:
        near = difflib.get_close_matches(name, EXERCISES, n=1)
        hint = f"Did you mean {near[0]}?" if near else "Keep the name that the lesson gave the function."
        return Feedback("unknown", f"There is no exercise called {name}.", hint=hint)
    exercise, results, case = EXERCISES[name], [], ()
    with np.errstate(all="ignore"):
        try:
            for case in exercise.cases:
                results.append(_attempt(exercise, function, case))
                if blank(results[-1][0]):
                    raise NotImplementedError
        except NotImplementedError:
            return Feedback("not-attempted", "Your turn: replace every ... and run the cell again.")
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            # A mistake that showed on an earlier example explains more than this crash would.
            if isinstance(error, KeyboardInterrupt) or _verdict(exercise, function, results).passed:
                return _crashed(exercise, function, case, error)
        return _verdict(exercise, function, results)


def _attempt(exercise: Exercise, function: Function, case: Case) -> tuple[Any, Case]:
    """What the function returns, and its arguments afterwards."""
    given = copy.deepcopy(case)
    result = function(*given)
    if isinstance(result, Iterator):
        result = [copy.deepcopy(item) for item in itertools.islice(result, exercise.yields or 1000)]
    elif exercise.yields and result is not ...:
        result = None
    return simple(result), given


def _verdict(exercise: Exercise, function: Function, results: list[tuple[Any, Case]]) -> Feedback:
    got, cases = [result for result, _ in results], exercise.cases[: len(results)]
    right = [exercise.answer(case) for case in cases]
    wrong = [i for i in range(len(cases)) if not alike(got[i], right[i], exercise.tolerance)]
    if not wrong:
        for case, (_, after) in zip(cases, results, strict=True):
            for name, old, new in zip(exercise.arguments, case, after, strict=True):
                # An optimizer is handed its own copy of w, so it may do as it likes with it.
                if (
                    isinstance(old, np.ndarray)
                    and not exercise.yields
                    and not alike(simple(new), simple(old), 1e-9)
                ):
                    example = [exercise.call(case), f"{name} afterwards: {written(simple(new))}"]
                    return Feedback("changes-input", *MISTAKES["changes-input"], example=example)
        return Feedback(None, exercise.takeaway)

    i, mistake = wrong[0], _recognise(exercise, got, wrong)
    if exercise.yields and got[i] is None:
        mistake = "no-yield"
    if mistake:
        words, hint = exercise.words.get(mistake) or MISTAKES[mistake]
    elif got[i] is None:
        words = "Your function gave back None."
        hint = "It needs a return line with a value. Neither print(...) nor a list's append(...) gives one."
        if got.count(None) < len(got):
            hint = "On this example it ends without meeting a return line. What should it give then?"
    elif outline(got[i]) != outline(right[i]):
        words, hint = f"Your function gave {outline(got[i])}, not {outline(right[i])}.", exercise.hint
    else:
        words, hint = "That isn't right yet, and it isn't a mistake that I know by sight.", exercise.hint
    example = [exercise.call(cases[i]), f"yours:    {written(got[i])}", f"expected: {written(right[i])}"]
    if not exercise.arguments:  # in a hand calculation, the expected value is the answer
        example = []
    return Feedback(mistake or "unknown", words, hint, example, exercise.paths(function))


def _recognise(exercise: Exercise, got: list[Any], wrong: list[int]) -> str | None:
    """The known mistake, or the first of two, that would give these very results."""
    for n in (1, 2):
        for mistakes in itertools.combinations(exercise.mistakes, n):
            pairs = zip(got, exercise.cases, strict=False)
            if all(
                alike(result, exercise.answer(case, mistakes), exercise.tolerance) for result, case in pairs
            ):
                return mistakes[0].partition(":")[0]
    return exercise.diagnose(got, wrong) if exercise.diagnose else None


def _crashed(exercise: Exercise, function: Function, case: Case, error: BaseException) -> Feedback:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        first_line = f"def {exercise.name}({', '.join(exercise.arguments)}):"
        return Feedback("error", "The function takes the wrong arguments.", f"Begin it with: {first_line}")
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == own_file]
    example = [exercise.call(case), *(f"at the line: {frame.line}" for frame in frames[-1:] if frame.line)]
    if isinstance(error, KeyboardInterrupt):
        hint = "If it was stuck in a loop, ask what would ever make that loop end."
        return Feedback("error", "You interrupted your function.", hint, example)
    complaint = f"{type(error).__name__}: {error}".replace("'Given'", "'function'")
    if re.search(r"Cannot cast .* to dtype\('int", complaint):
        return Feedback("integer-truncation", *MISTAKES["integer-truncation"], example=example)
    hint = next(hint for pattern, hint in PYTHON_HINTS.items() if re.search(pattern, complaint))
    return Feedback("error", f"Your function stopped with {complaint}", hint, example)
