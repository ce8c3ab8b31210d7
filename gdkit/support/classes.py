"""The two classes in a column of labels, and those labels as 0 and 1."""

from typing import Any

import numpy as np

from .arguments import Array
from .columns import is_missing

MOST_LISTED = 4  # labels, in an error


class Classes:
    def __init__(self, y: Any) -> None:
        found = _labels_in(_entries(y))
        if found <= {0, 1}:  # False and True are equal to these
            self.names: tuple[Any, ...] = (0, 1)
        elif len(found) == 2:
            has_text = any(isinstance(label, str) for label in found)
            self.names = tuple(sorted(found, key=str) if has_text else sorted(found))
        else:
            listed = ", ".join(sorted(map(repr, found))[:MOST_LISTED])
            more = ", …" if len(found) > MOST_LISTED else ""
            raise ValueError(
                f"y must hold two classes, but it has {len(found):,}: {listed}{more}. "
                "Keep the rows of two, or ask a question with two answers, as in y == 'Gentoo'."
            )
        second = self.names[1]
        self.label = (
            f"probability of {second}" if isinstance(second, str) else f"probability of class {second}"
        )

    def as_numbers(self, y: Any) -> Any:
        """1 for the second class, 0 for the first and NaN for a gap."""
        entries = _entries(y)
        strangers = _labels_in(entries) - set(self.names)
        if strangers:
            first, second = self.names
            raise ValueError(f"y holds {strangers.pop()!r}, but the classes are {first!r} and {second!r}.")
        codes = {name: code for code, name in enumerate(self.names)}
        numbers = np.reshape([codes.get(entry, np.nan) for entry in entries.flat], entries.shape)
        if hasattr(y, "iloc"):  # keep the index, so that the rows can be checked against X's
            return type(y)(numbers, index=y.index)
        return numbers


def _entries(y: Any) -> Array:
    if isinstance(y, np.ma.MaskedArray):
        y = y.tolist()  # which gives None for a masked entry
    return np.atleast_1d(np.asarray(y, dtype=object))


def _labels_in(entries: Array) -> set[Any]:
    try:
        distinct = set(entries.flat)
    except TypeError:
        raise ValueError("y must be a single column, with one label for each row.") from None
    return {label for label in distinct if not is_missing(label)}
