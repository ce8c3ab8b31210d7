"""Numbers, names and tables, written for people."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from .arguments import Point

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PLAIN_POWERS = range(-4, 6)  # powers of ten that are written out
LONGEST_VECTOR = 6  # entries shown
LONGEST_TABLE = 16  # rows shown in full


def number(value: float, digits: int = 5) -> str:
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")  # adding 0.0 turns -0 into 0
    if power and 0 < int(power) < 6:
        return number(float(f"{mantissa}e{power}"), 6)
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")


def plus_or_minus(value: float, error: float) -> str:
    """A positive error to two digits, and the value to the same decimal place."""
    last_place = int(f"{error:.1e}".partition("e")[2]) - 1
    value = round(value, -last_place) + 0.0
    error = round(error, -last_place)
    power = math.floor(math.log10(max(abs(value), error)))
    if power in PLAIN_POWERS:
        power = 0
    decimals = max(power - last_place, 0)
    both = f"{value / 10.0**power:.{decimals}f} ± {error / 10.0**power:.{decimals}f}"
    return (f"({both})e{power}" if power else both).replace("-", "−")


def vector(w: Point, digits: int = 5) -> str:
    values = w if isinstance(w, list) else np.ravel(w).tolist()
    if len(values) == 1:
        return number(values[0], digits)
    shown = ", ".join(number(value, digits) for value in values[:LONGEST_VECTOR])
    return f"({shown}, …)" if len(values) > LONGEST_VECTOR else f"({shown})"


def subscripted(letter: str, n: int, first: int) -> list[str]:
    """n names such as w₁ and w₂. A single one needs no subscript."""
    if n == 1:
        return [letter]
    return [letter + str(first + i).translate(SUBSCRIPTS) for i in range(n)]


def letter_of(J: Any) -> str:
    """What to call all of J's parameters together."""
    stems = {str(name).rstrip("₀₁₂₃₄₅₆₇₈₉") for name in getattr(J, "names", None) or []}
    return stems.pop() if len(stems) == 1 else getattr(J, "letter", "w")


def names_of(J: Any, n: int) -> list[str]:
    """What to call each of J's n parameters."""
    letter = letter_of(J)
    first = 0 if letter == "θ" else 1  # a model's parameters count from its intercept
    return list(getattr(J, "names", None) or subscripted(letter, n, first))


def name_of(optimizer: Any) -> str:
    """Of a function, or of the one inside a `partial`."""
    return getattr(getattr(optimizer, "func", optimizer), "__name__", "optimizer")


def plural(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of numbers under headings. A long table shows its first and last rows."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def _cells(self) -> list[list[str]]:
        rows = self.rows
        if len(rows) > LONGEST_TABLE:
            gap = ["⋮"] * len(self.columns)
            rows = [*rows[:10], gap, *rows[-3:]]
        return [[_cell(value) for value in row] for row in [self.columns, *rows]]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)

    def _repr_html_(self) -> str:
        head, *body = self._cells()
        return as_typed(f"<table><thead>{_row(head, 'th')}</thead>{''.join(map(_row, body))}</table>")


def as_typed(html: str) -> str:
    """Keep Jupyter from reading a pair of dollar signs in someone's text as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html.replace("$", "<span>$</span>")}</div>'


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, str | int) else vector(value, 6)


def _row(cells: Sequence[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
