"""Call a function on one case, safely."""

import copy
import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..arguments import Function
from .results import simple
from .source import as_typed

Case = tuple[Any, ...]
MOST_CALLS = 100_000
MOST_YIELDS = 1000
LONGEST_TYPED = 200  # entries of an array


class Given:
    """A function that is handed to the student's code. It counts its calls, and so ends an endless loop."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.calls = 0

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise RuntimeError(f"it has asked {MOST_CALLS:,} times, so a loop probably never ends")
        return self.function(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.function, name)  # such as a cost's grad


class Attempt(NamedTuple):
    result: Any  # in plain lists and numbers, or else the error that it raised
    arguments: Case  # as the function left them
    yielded: bool


def attempt(function: Function, case: Case, yields: int, synonyms: Mapping[str, str]) -> Attempt:
    arguments = tuple(Given(value) if callable(value) else copy.deepcopy(value) for value in case)
    try:
        with np.errstate(all="ignore"):
            result = function(*arguments)
            yielded = isinstance(result, Iterator)
            if yielded:
                result = [simple(item) for item in itertools.islice(result, yields or MOST_YIELDS)]
        if isinstance(result, str):
            result = synonyms.get(result.strip().lower(), result)
        return Attempt(simple(result), arguments, yielded)
    except (Exception, SystemExit) as error:
        return Attempt(error, arguments, False)


def typed(value: object) -> str:
    """An argument, as the student could type it."""
    if isinstance(value, list):
        return f"[{', '.join(map(typed, value))}]"
    if isinstance(value, np.ndarray):
        if value.size > LONGEST_TYPED:
            return f"<an array of shape {value.shape}>"
        return f"np.array({value.tolist()})"
    return as_typed(value) if callable(value) else repr(value)
