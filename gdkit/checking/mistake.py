"""A known mistake: what to say about it, and how to know it."""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..arguments import Function

WAYS = ("change", "like", "gives", "when")


class Mistake(NamedTuple):
    name: str
    says: str
    hint: str = ""
    change: Mapping[str, str] | None = None  # old text of the right answer: new text
    like: Function | None = None  # a function that makes the mistake
    gives: Any = None  # the numbers that it gives, in a hand calculation
    when: Function | None = None  # when(function) tries the student's function, and is True if it has it
    is_one_of_two: bool = False

    @property
    def words(self) -> str:
        """Other code may give the same results. So only what `when` has seen is said outright."""
        if self.when:
            return self.says
        if self.is_one_of_two:
            return f"This is the result you get from two mistakes at once. One of them: {self.says}"
        if self.says.startswith("You "):
            return f"This is the result you get if y{self.says[1:]}"
        return f"This is the result you get from this mistake: {self.says}"

    def is_seen_in(self, function: Function) -> bool:
        """Whether there is a `when` test, and it finds the mistake in this function."""
        with contextlib.suppress(Exception):  # the student's function may do anything
            return bool(self.when and self.when(function))
        return False

    @property
    def has_results(self) -> bool:
        return any(way is not None for way in (self.change, self.like, self.gives))

    def applied_to(self, source: str) -> str:
        """The answer's text with this mistake in it. Empty if the text to change isn't there."""
        for old, new in (self.change or {}).items():
            if old not in source:
                return ""
            source = source.replace(old, new)
        return source


def read_mistakes(described: Mapping[str, Any]) -> list[Mistake]:
    """From {name: dict(says=…, change=…)}. One mistake may have several forms: "name", "name:other form"."""
    if not isinstance(described, Mapping):
        raise ValueError(
            'mistakes must be a dict, such as {"wrong-sign": dict(says="…", change={"-": "+"})}.'
        )
    mistakes = []
    words: dict[str, dict[str, str]] = {}  # by name: a later form inherits those of the first
    for label, parts in described.items():
        name = label.partition(":")[0]
        if not isinstance(parts, Mapping) or not set(parts) <= {"says", "hint", *WAYS}:
            raise ValueError(f"Describe the mistake {label!r} as a dict of says, hint and one of {WAYS}.")
        first = words.setdefault(name, {key: parts.get(key, "") for key in ("says", "hint")})
        parts = {**first, **parts}
        if not str(parts["says"] or "").strip():
            raise ValueError(f'The mistake {label!r} has no words. Tell the student what happened: says="…".')
        ways = [way for way in WAYS if parts.get(way) is not None]
        if not ways or len(set(ways) - {"when"}) > 1:  # `when` may stand alone, or narrow down another way
            raise ValueError(f"Say how to know the mistake {label!r}, with just one of {WAYS}.")
        if not isinstance(parts.get("change", {}), Mapping):
            raise ValueError(f'In the mistake {label!r}, change must be a dict: {{"old text": "new text"}}.')
        if not all(callable(parts[way]) for way in ways if way in ("like", "when")):
            raise ValueError(f"In the mistake {label!r}, like and when must be functions.")
        mistakes.append(Mistake(name, **parts))
    return mistakes
