"""What describes an exercise, and how results are compared whatever container they come in."""

import inspect
import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from ..run import Run
from ..support.arguments import Function
from ..support.formats import plural

Case = tuple[Any, ...]
Mistakes = Collection[str]


@dataclass
class Exercise:
    """`model(*case, mistakes=...)` returns what a student would get who made those mistakes, and no others.

    Each mistake is given by its name, with ":something" added where one mistake has several forms.
    """

    name: str
    model: Function
    mistakes: Sequence[str]
    cases: Sequence[Case]  # the smallest first
    takeaway: str  # shown on success
    hint: str  # shown when the mistake is unknown
    words: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # in place of the usual explanation
    tolerance: float = 1e-7
    yields: int = 0  # for a generator, how many values to take
    diagnose: Function | None = None  # for mistakes whose numbers depend on the student's own choices
    walk: Function | None = None  # walk(function) gives a cost and a path on it, for the picture

    @property
    def arguments(self) -> list[str]:
        return [name for name in inspect.signature(self.model).parameters if name != "mistakes"]

    def answer(self, case: Case, mistakes: Mistakes = ()) -> Any:
        return simple(self.model(*case, mistakes=mistakes))

    def call(self, case: Case) -> str:
        given = (f"{name}={_argument(value)}" for name, value in zip(self.arguments, case, strict=True))
        return f"{self.name}({', '.join(given)})"

    def paths(self, function: Function) -> list[Run]:
        """The student's path and the right one, where there is such a picture to draw."""
        if not self.walk:
            return []
        try:
            return [Run.from_path(*self.walk(each)) for each in (function, self.model)]
        except (Exception, KeyboardInterrupt):  # what it returned is no path; the words will have to do
            return []


def by_hand(name: str, right: Any, takeaway: str, hint: str, *wrong: tuple[Any, ...]) -> Exercise:
    """A hand calculation. Each wrong answer is (the mistake, its numbers), and maybe its own words."""
    numbers = {mistake: values for mistake, values, *_ in wrong}
    words = {mistake.partition(":")[0]: (said[0], said[1]) for mistake, _, *said in wrong if said}

    def model(mistakes: Mistakes = ()) -> Any:
        return next((numbers[mistake] for mistake in mistakes), right)

    return Exercise(name, model, list(numbers), [()], takeaway, hint, words, tolerance=2e-4)


class Given:
    """A function to hand to the student's code. It shows as its formula, and it ends an endless loop."""

    def __init__(self, formula: str, function: Function) -> None:
        self.formula, self.function, self.calls = formula, function, 0

    def __call__(self, *arguments: Any) -> Any:
        self.calls += 1
        if self.calls > 100_000:
            raise RuntimeError("it has asked 100,000 times, so a loop probably never ends")
        return self.function(*arguments)

    def __deepcopy__(self, _memo: Any) -> "Given":
        return Given(self.formula, self.function)

    def __repr__(self) -> str:
        return f"lambda {self.formula}"


def simple(value: Any) -> Any:
    """Arrays, tuples and pandas columns all become plain lists."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, Real) and not isinstance(value, int):  # a Fraction, say
        return float(value)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [simple(item) for item in value]
    return value


def alike(got: Any, right: Any, tolerance: float) -> bool:
    if isinstance(right, list):
        same_length = isinstance(got, list) and len(got) == len(right)
        return same_length and all(map(alike, got, right, itertools.repeat(tolerance)))
    if isinstance(got, list) and len(got) == 1:  # such as the 1 × 1 matrix that e.T @ e makes
        return alike(got[0], right, tolerance)
    if isinstance(right, str):
        return isinstance(got, str) and got.strip().lower() == right
    return isinstance(got, int | float) and abs(got - right) <= max(tolerance * abs(right), 1e-9)


def blank(value: Any) -> bool:
    return value is ... or (isinstance(value, list) and any(map(blank, value)))


def outline(value: Any) -> str:
    """A result's shape in words: "a list of 3 numbers"."""
    if not isinstance(value, list):
        kinds = [
            (bool, "True or False"),
            (Real, "a number"),
            (str, "a word"),
            (object, f"a {type(value).__name__}"),
        ]
        return next(words for kind, words in kinds if isinstance(value, kind))
    inner = {outline(item) for item in value}
    if inner == {"a number"}:
        return f"a list of {plural(len(value), 'number')}"
    return f"a list of {plural(len(value), 'item')}" + (f" (each {inner.pop()})" if len(inner) == 1 else "")


def written(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(written, value[:8]))}{', ...' if len(value) > 8 else ''}]"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)[:200]


def _argument(value: Any) -> str:
    """As the student could type it."""
    if isinstance(value, list):
        return f"[{', '.join(map(_argument, value))}]"
    return f"np.array({value.tolist()})" if isinstance(value, np.ndarray) else repr(value)


def floats(*values: float) -> Any:
    return np.array(values, dtype=float)
