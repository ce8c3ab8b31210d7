"""An exercise: its right answer, the cases that it is tried on, and its known mistakes."""

import contextlib
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..arguments import Function
from ..slips import takes
from .attempts import Attempt, Case, attempt, typed
from .mistake import Mistake, read_mistakes
from .results import alike, entries, has_nan, simple
from .source import rebuilt, source_of

Known = list[tuple[Mistake, list[Any]]]  # mistakes, each with its result on every case
TOLERANCE = 1e-7
TOLERANCE_BY_HAND = 2e-4  # four digits
ZERO = 1e-9  # rounding may leave this much of a 0. If every right result is under 1, it is a share of them.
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
    judge: Function | None = None,
) -> Callable[[Function], Function]:
    """Define an exercise from its right answer. `check` then finds it by the function's name.

    `cases` holds a tuple of arguments for each example, the smallest first. `hint` is for a mistake that
    isn't known, and `takeaway` for a right answer. Each of the `mistakes` is a dict of what it `says`, a
    `hint`, and a `change` to the answer's text that makes it. Where many results are right, `judge(result)`
    takes the place of the answer's own results, and returns whether this one passes, and a sentence.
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
            judge,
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
    judge: Function | None  # judge(result) gives True or False, and words

    def __post_init__(self) -> None:
        """Whatever is wrong with the definition must show now, and not in front of a student."""
        self.name = self.answer.__name__
        self.source = source_of(self.answer)
        self.arguments = list(inspect.signature(self.answer).parameters)
        if not self.cases or not all(takes(self.answer, *case) for case in self.cases):
            raise ValueError(f"Give {self.name} cases=[…], each a tuple of its arguments {self.arguments}.")
        if self.judge:  # the answer is then only an example, and may use the lesson's own functions
            if self.mistakes or len(self.cases) > 1:
                raise ValueError(f"With a judge, give {self.name} one case, and no mistakes.")
            return
        self.right = [self.attempt(self.answer, case) for case in self.cases]
        right = [each.result for each in self.right]
        for entry in entries(right):
            if isinstance(entry, BaseException):
                raise entry
            if not isinstance(entry, int | float | str):
                raise ValueError(f"On every case, {self.name} must return numbers, words, True or False.")
        sizes = [abs(entry) for entry in entries(right) if not isinstance(entry, str)]
        self._floor = ZERO * min(1, max(sizes, default=0) or 1)
        self._singles = [(each, self._results_with(each)) for each in self.mistakes if each.has_results]
        for mistake, results in self._singles:
            if self.alike(results, right):
                raise ValueError(
                    f"No case of {self.name} tells {mistake.name!r} from the right answer. Add one."
                )

    def alike(self, got: object, right: object) -> bool:
        return alike(got, right, self.tolerance, self._floor)

    def attempt(self, function: Function, case: Case) -> Attempt:
        return attempt(function, case, self.yields, self.synonyms)

    def recognise(self, function: Function, results: list[Any]) -> Mistake | None:
        """The known mistake that gives these very results, if no other does, nor a constant."""
        suspects = self._giving(results, self._singles) or self._giving(results, self._pairs)
        if observed := [mistake for mistake in suspects if mistake.is_seen_in(function)]:
            suspects = observed
        elif self.is_constant(results) and not has_nan(results):
            return None
        else:
            suspects = [mistake for mistake in suspects if not mistake.when]
        return suspects[0] if len({mistake.name for mistake in suspects}) == 1 else None

    def _giving(self, results: list[Any], known: Known) -> list[Mistake]:
        return [mistake for mistake, theirs in known if self.alike(results, theirs)]

    def observe(self, function: Function) -> Mistake | None:
        """The first mistake that is known by its behaviour alone, and that this function shows."""
        tests = (mistake for mistake in self.mistakes if not mistake.has_results)
        return next((mistake for mistake in tests if mistake.is_seen_in(function)), None)

    def is_constant(self, results: list[Any]) -> bool:
        """Whether every case gives the same, or nothing but one number. Many a slip does that."""
        lists = (results, entries(results))
        return len(results) > 1 and any(self.alike(each[1:], each[:-1]) for each in lists)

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
        return [self.attempt(function, case).result for case in self.cases]

    @cached_property
    def _pairs(self) -> Known:
        """Two changes to the text make two mistakes at once. These take time, so they wait until needed."""
        pairs = []
        changes = [mistake for mistake in self.mistakes if mistake.change]
        for first, second in itertools.combinations(changes, 2):
            for one, other in ((first, second), (second, first)):  # one may remove the other's text
                if both := other.applied_to(one.applied_to(self.source)):
                    with contextlib.suppress(SyntaxError):
                        named = first._replace(is_one_of_two=first.name != second.name)
                        pairs.append((named, self._results_of(rebuilt(self.answer, both))))
                    break
        return pairs
