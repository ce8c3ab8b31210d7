"""What to say about wrong results: the facts first, and a cause only where there is evidence for it."""

from typing import Any, NamedTuple

from ..arguments import Function
from ..formats import plural
from .attempts import Attempt, Given
from .definition import Exercise
from .results import alike, entries, has_nan, other_shape, written

PLACES = ["first", "second", "third", "fourth", "fifth", "sixth"]
NEAR = 0.01  # rounding on the way may move a hand calculation by this share


class Diagnosis(NamedTuple):
    words: str
    hint: str
    name: str = "unknown"


NO_YIELD = Diagnosis(
    "Your function has no yield. return ends it for good, while yield hands back one value and then "
    "carries on from the same place.",
    "Put a yield inside a loop.",
    "no-yield",
)
GAVE_NONE = Diagnosis(
    "Your function gave back None.",
    "Either it ends without meeting a return line, or what you return is None. "
    "print(...) shows a value, but does not return it.",
)
UNREPEATABLE = Diagnosis(
    "Your function gives another result when it is called again with the same arguments.",
    "Does it use random numbers, or keep something from one call to the next?",
)
TOO_ROUGH = Diagnosis(
    "That is near, but not near enough.", "If you rounded, keep five digits, or let Python do the arithmetic."
)


def leftovers(name: str) -> Diagnosis:
    return Diagnosis(
        f"Your function changes {name}, which was made outside it. So each call starts with what the last "
        "one left there.",
        f"If {name} should start afresh on every call, make it inside the function.",
    )


def diagnose(exercise: Exercise, function: Function, attempts: list[Attempt], i: int) -> Diagnosis:
    """For a function whose first wrong result is on case i."""
    results = [each.result for each in attempts]
    got, right = results[i], exercise.right[i].result
    if exercise.yields and not attempts[i].yielded:
        return NO_YIELD
    if got is None:
        return GAVE_NONE
    again = exercise.attempt(function, exercise.cases[i]).result
    if alike(got, got, 0) and not exercise.alike(again, got):
        return UNREPEATABLE

    shape = other_shape(got, right)
    if exercise.yields and len(got) < len(right):
        shape = f"Your function ends after {plural(len(got), 'value')}. It should go on until it is stopped."
    is_constant = exercise.is_constant(results)
    mistake = exercise.recognise(function, results)
    if not (mistake or shape or is_constant):  # a test of behaviour may be fooled by such results
        mistake = exercise.observe(function)
    if mistake:
        return Diagnosis(f"{shape} {mistake.words}".strip(), mistake.hint, mistake.name)
    if shape:
        return Diagnosis(shape, exercise.hint)
    return _unused_argument(exercise, attempts) or _by_value(exercise, results, got, right)


def _by_value(exercise: Exercise, results: list[Any], got: object, right: object) -> Diagnosis:
    numbers = entries(got)
    if has_nan(got):
        return Diagnosis("Your result holds nan, which means that it is not a number.", exercise.hint)
    if exercise.is_constant(results):
        return Diagnosis(f"Your function gives {_constant(results)} on every example.", exercise.hint)
    if not exercise.arguments and all(map(_is_near, numbers, entries(right))):
        return TOO_ROUGH
    return Diagnosis(
        f"That isn't right yet. {_how_much_is_right(exercise, results, got, right)}".strip(), exercise.hint
    )


def _how_much_is_right(exercise: Exercise, results: list[Any], got: object, right: object) -> str:
    passed = sum(
        exercise.alike(mine, each.result) for mine, each in zip(results, exercise.right, strict=True)
    )
    if 2 * passed > len(results):  # fewer may be luck
        return f"It is right on {passed} of the {len(results)} examples. What is different about this one?"
    if not (exercise.arguments and isinstance(got, list) and isinstance(right, list)):
        return ""
    first_wrong = list(map(exercise.alike, got, right)).index(False)
    return f"The first wrong entry is [{first_wrong}]." if first_wrong else ""


def _constant(results: list[Any]) -> str:
    first, *others = entries(results)
    return f"nothing but {written(first)}" if set(others) == {first} else "the same result, or nearly,"


def _is_near(got: Any, right: Any) -> bool:
    if isinstance(right, str) or right % 1 == 0:  # a count is right or wrong
        return alike(got, right, 0)
    has_lost_digits = len(f"{got:.10g}") <= len(f"{right:.10g}")
    roundings = [round(right, places) for places in range(1, 5)]
    return has_lost_digits and (alike(got, right, NEAR) or (got != 0 and got in roundings))


def _unused_argument(exercise: Exercise, attempts: list[Attempt]) -> Diagnosis | None:
    """A function that was handed in and never called. Usually one from an earlier cell took its place."""
    unused = _called(exercise.right) - _called(attempts)
    if not unused:
        return None
    return Diagnosis(
        f"Your function never calls {exercise.arguments[min(unused)]}, which it is given.",
        "Call it with round brackets, and not a function or a formula from another cell.",
        "unused-argument",
    )


def _called(attempts: list[Attempt]) -> set[int]:
    """The places of the functions that were called. A class may as well be used by its own name."""
    return {
        i
        for each in attempts
        for i, value in enumerate(each.arguments)
        if isinstance(value, Given) and value.calls and not isinstance(value.function, type)
    }


def which_numbers(exercise: Exercise, got: object, right: object) -> str:
    if not (isinstance(got, list) and isinstance(right, list) and 1 < len(got) == len(right) <= len(PLACES)):
        return ""
    if other_shape(got, right):  # the arithmetic may well be right
        return ""
    wrong = [place for place, a, b in zip(PLACES, got, right, strict=False) if not exercise.alike(a, b)]
    if len(wrong) == len(right):
        return "Neither number is right." if len(right) == 2 else "None of the numbers is right."
    *others, last = wrong
    listed = f"{', '.join(others)} and {last} numbers are" if others else f"{last} number is"
    return f"Only the {listed} wrong."
