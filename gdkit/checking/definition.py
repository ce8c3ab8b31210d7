"""An exercise: its right answer, the cases that it is tried on, and its known mistakes."""

import contextlib
import inspect
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..arguments import Function
from ..slips import takes
from .attempts import Attempt, Case, attempt, typed
from .mistake import Mistake, read_mistakes
from .results import alike, simple
from .source import rebuilt, source_of

TOLERANCE = 1e-7
TOLERANCE_BY_HAND = 2e-4  # four digits
DEFINED: dict[str, "Exercise"] = {}  # the latest of each name


def exercise(
    *,
    cases: Sequence[Any] = ((),),
    hint: str = "",
    takeaway: str = "",
    mistakes: Mapping[str, Any] | None = None,
    tolerance: float | None = None,
    yields: int = 0,
    walk: Function | None = None,
    synonyms: Mapping[str, str] | None = None,
) -> Callable[[Function], Function]:
    """Define an exercise from its right answer. `check` then finds it by the function's name.

    `cases` holds a tuple of arguments for each example, the smallest first. `hint` is for a mistake that
    isn't known, and `takeaway` for a right answer. Each of the `mistakes` is a dict of what it `says`, a
    `hint`, and a `change` to the answer's text that makes it.
    """

    def define(answer: Function) -> Function:
        by_hand = not inspect.signature(answer).parameters
        DEFINED[answer.__name__] = Exercise(
            answer,
            [case if isinstance(case, tuple) else (case,) for case in cases],
            read_mistakes(mistakes or {}),
            hint,
            takeaway,
            tolerance or (TOLERANCE_BY_HAND if by_hand else TOLERANCE),
            yields,
            walk,
            synonyms or {},
        )
        return answer

    return define


@dataclass
class Exercise:
    answer: Function
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    hint: str
    takeaway: str
    tolerance: float
    yields: int  # for a generator, how many values to take
    walk: Function | None  # walk(function) gives a cost and a path on it, for the picture
    synonyms: Mapping[str, str]  # other words that count as the answer's own

    def __post_init__(self) -> None:
        """Whatever is wrong with the definition must show now, and not in front of a student."""
        self.name = self.answer.__name__
        self.source = source_of(self.answer)
        self.arguments = list(inspect.signature(self.answer).parameters)
        if not self.cases or not all(takes(self.answer, *case) for case in self.cases):
            raise ValueError(f"Give {self.name} cases=[…], each a tuple of its arguments {self.arguments}.")
        self.right = [self.attempt(self.answer, case) for case in self.cases]
        right = [each.result for each in self.right]
        if not alike(right, right, self.tolerance):
            raise ValueError(f"On every case, {self.name} must return numbers, words, True or False.")
        self._singles = [(each, self._results_with(each)) for each in self.mistakes if each.has_results]
        for mistake, results in self._singles:
            if alike(results, right, self.tolerance):
                raise ValueError(
                    f"No case of {self.name} tells {mistake.name!r} from the right answer. Add one."
                )

    def attempt(self, function: Function, case: Case) -> Attempt:
        return attempt(function, case, self.yields, self.synonyms)

    def recognise(self, function: Function, results: list[Any]) -> Mistake | None:
        """The known mistake, or the first of two, that would give these very results."""
        for mistake, expected in self._suspects():
            # The results may stop short, where the student's function raised.
            if alike(results, expected[: len(results)], self.tolerance) and mistake.could_be_in(function):
                return mistake
        return next(
            (each for each in self.mistakes if not each.has_results and each.could_be_in(function)), None
        )

    def _suspects(self) -> Iterator[tuple[Mistake, list[Any]]]:
        """The likeliest first. The pairs take time, so they are worked out only if they are needed."""
        yield from self._singles
        yield from self._pairs

    def call(self, case: Case) -> str:
        # A case may leave out an argument that has a default.
        given = (f"{name}={typed(value)}" for name, value in zip(self.arguments, case, strict=False))
        return f"{self.name}({', '.join(given)})"

    def _results_with(self, mistake: Mistake) -> list[Any]:
        if mistake.gives is not None:
            return [simple(mistake.gives)] * len(self.cases)
        results = self._results_of(mistake.like or self._answer_with(mistake))
        if isinstance(results[0], Exception):
            raise ValueError(f"With the mistake {mistake.name!r}, {self.name} raises {results[0]!r}.")
        return results

    def _answer_with(self, mistake: Mistake) -> Function:
        if not self.source:
            raise ValueError(f"The text of {self.name} can't be read here. Give like= in place of change=.")
        changed = mistake.applied_to(self.source)
        if not changed:
            raise ValueError(f"The mistake {mistake.name!r} changes text that is not in {self.name}.")
        try:
            return rebuilt(self.answer, changed)
        except (SyntaxError, KeyError):
            raise ValueError(f"The mistake {mistake.name!r} breaks {self.name}:\n{changed}") from None

    def _results_of(self, function: Function) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                results.append(self.attempt(function, case).result)
            except Exception as error:  # which no result equals
                results.append(error)
        return results

    @cached_property
    def _pairs(self) -> list[tuple[Mistake, list[Any]]]:
        """Two changes to the text make two mistakes at once."""
        pairs = []
        changes = [mistake for mistake in self.mistakes if mistake.change]
        for first, second in itertools.combinations(changes, 2):
            for one, other in ((first, second), (second, first)):  # one may remove the other's text
                if both := other.applied_to(one.applied_to(self.source)):
                    with contextlib.suppress(SyntaxError):
                        pairs.append((first, self._results_of(rebuilt(self.answer, both))))
                    break
        return pairs
