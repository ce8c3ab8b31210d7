"""From cells to values: a number in either style, a gap, or text. A value that is in doubt is asked about."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Array

# Na and Nd are elements.
GAP = re.compile(
    r"(?!N[ad]$)(?i:|[-–—?*.]+|#?n[/.]?[ad]\.?|-?nan|<na>|null|none|missing|#(div/0|value|num|ref)!)"
)
# Among words, ND or "none" may well be an answer, so fewer marks count there.
GAPS_IN_TEXT = ["", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "null", "NULL", "#N/A", "-", "?", "***"]
_BASE = r"[kMGmµμuncdh]?(?:m|g|s|A|V|W|J|N|Pa|Hz|L|l|K|Ω|mol|bar|eV|rad)|°[CF]?"
_BASE += r"|deg\w*|%|pp[mb]|min|sec|h|yr|years|days"
UNIT = rf"(?:{_BASE}|[$€£]|USD|EUR)(?:\^?-?[\d²³])?(?:[/·* ](?:{_BASE})(?:\^?-?[\d²³])?)*"
TIDY = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
NINES = re.compile(r"-9{1,2}\.99+|-99\.9|-?9{3,}(\.9+)?")  # instruments write -999 for "no reading"
FAR_BELOW = 4  # times the spread of the column's other values,
FAR_LARGER = 1.5  # or times the largest of them in size
FEWEST_SUMMED = 4  # fewer numbers than this often add up by chance


@dataclass
class Options:
    """What the caller has settled."""

    decimal: str | None
    header: bool | None
    units: bool | None
    missing: list[str]
    text: list[str]
    skip: list[Any]
    keep: list[Any]

    def plus(self, option: str, *values: Any) -> str:
        """An option as the caller should write it next, with what they gave already."""
        return f"{option}={[*getattr(self, option), *values]!r}"

    def doubt(self, line: Any, words: str) -> ValueError:
        return ValueError(
            f"Line {line} {words} If it is no part of the table, give {self.plus('skip', int(line))}. "
            "To read one table of several, give lines=(first, last)."
        )

    def is_gap(self, cell: str) -> bool:
        return cell in self.missing or bool(GAP.fullmatch(cell))

    def mostly_numbers(self, cells: Iterable[str]) -> bool:
        filled = [cell for cell in cells if not self.is_gap(cell)]
        return 3 * sum(map(bool, map(readings, filled))) >= len(filled) > 0


def _style(point: str, marks: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{marks}]\d\d)*(?:[{marks}]\d{{3}})+(?:[{point}]\d*)?"
    digits = rf"(?:\d+(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?|{grouped}|[iI]nf"
    return re.compile(rf"([-+]?)([$€£]?) ?((?<![-+])-)?({digits})(?: ?({UNIT}))?")


STYLES = {".": _style(".", ", '"), ",": _style(",", ". '")}


@lru_cache(maxsize=10_000)
def readings(cell: str) -> dict[str, tuple[float, str]]:
    """The value and unit of a cell, for each decimal mark with which it is a number. Empty if it is none."""
    ways = {}
    for point, style in STYLES.items():
        if found := style.fullmatch(cell.translate(TIDY)):
            sign, currency, late_sign, digits, unit = found.groups("")
            size = float(digits.translate(TO_PYTHON[point]))
            ways[point] = (-size if "-" in (sign, late_sign) else size, currency + unit)
    return ways


def like_number(cell: str) -> bool:
    """A number, or a slip in one, such as 4..5 or <0.01; but not a name such as 2theta or 1/T."""
    return bool(readings(cell) or re.match(r"(?!\d+(/\D|-?[^\W\d]{2}))[-+−<>≤≥~$€£.,= ]*\d", cell))


def from_cells(column: Any, points: str, units: dict[str, str], options: Options) -> Array:
    """A column that pandas left as text, indexed by line. A unit beside its numbers is added to `units`."""
    name = column.name
    codes, distinct = pd.factorize(column)  # a gap gets the code −1, and so the last cell
    cells = [str(cell).strip() for cell in [*distinct.tolist(), ""]]
    sample = [cells[code] for code in codes[:: len(codes) // 1000 + 1]]
    if name in options.text or not (options.mostly_numbers(sample) or all(map(options.is_gap, cells))):
        gaps = GAPS_IN_TEXT + options.missing
        return np.array([None if cell in gaps else cell for cell in cells], dtype=object)[codes]

    def line_of(code: int) -> Any:
        return column.index[np.argmax(codes == code)]

    def doubt(code: int, advice: str) -> ValueError:
        return options.doubt(
            line_of(code),
            f"has {cells[code]!r} in column {name!r}, among numbers. {advice} "
            f"To keep the column as text, give {options.plus('text', name)}.",
        )

    values = np.full(len(cells), np.nan)
    written: dict[str, int] = {}  # a cell in each unit
    for code, cell in enumerate(cells):
        if options.is_gap(cell):
            continue
        ways = readings(cell)
        if not ways:
            missing = options.plus("missing", cell)
            raise doubt(code, f"Write it as a plain number or, if it marks a gap, give {missing}.")
        meanings = {ways[point] for point in points if point in ways}
        if not meanings:
            raise doubt(code, "It doesn't use the same decimal mark as the rest: correct it in the file.")
        if len(meanings) > 1:
            raise ValueError(
                f"On line {line_of(code)}, {cell} may mean {ways['.'][0]:g} or {ways[','][0]:g}. "
                'Give decimal="." for the first, or decimal="," for the second.'
            )
        values[code], unit = meanings.pop()
        if unit or values[code]:  # a zero needs no unit
            written.setdefault(unit, code)
        if len(written) > 1 or (unit and unit != units.setdefault(name, unit)):
            advice = f"The column mixes the units: compare it with line {line_of(written[min(written)])}"
            raise doubt(written[max(written)], f"{advice}, and with any units row.")
    return values[codes]


def doubt_marks(columns: dict[str, Array], numbers: Array, options: Options) -> None:
    """Ask about every value that may stand for "no reading", all at once."""
    found: dict[str, str] = {}
    for name, values in columns.items():
        for sign in (-1, 1):
            rest = sign * values
            while mark := _mark(rest, sign):
                rest = rest[rest < sign * float(mark)]
                if mark not in options.keep:
                    found.setdefault(
                        mark, f"line {numbers[np.argmax(values == float(mark))]} has {mark} in {name!r}"
                    )
    if found:
        raise ValueError(
            f"Some values may mark a gap: {', and '.join(found.values())}. "
            f"Give {options.plus('missing', *found)} if they do, "
            f"or {options.plus('keep', *found)} if they are real readings."
        )


def _mark(sizes: Array, sign: int) -> str:
    """The most extreme value, if it is a row of nines or a repeated negative, and far beyond the others."""
    largest = np.fmax.reduce(sizes, initial=0)
    written = f"{sign * largest:.15g}"
    is_nines = NINES.fullmatch(written)
    if largest <= 0 or not (is_nines or (sign < 0 and np.count_nonzero(sizes == largest) > 1)):
        return ""
    rest = sizes[sizes < largest]
    if is_nines and rest.max(initial=0) * (2 if sign < 0 else 10) < largest:  # a real 999 is the commoner
        return written
    if sign > 0 or rest.size == 0 or np.ptp(rest) == 0:  # two values are two classes
        return ""
    gap = largest - rest.max()
    is_far = gap > FAR_BELOW * np.ptp(rest) or (gap > np.ptp(rest) and largest > FAR_LARGER * abs(rest).max())
    return written if is_far else ""


def doubt_last_row(columns: list[Array], line: int, options: Options) -> None:
    """A total or a mean may have any label, or none. Its numbers give it away."""
    if sum(len(column) - 1 for column in columns) < FEWEST_SUMMED or line in options.keep:
        return
    for word, statistic in (("total", np.nansum), ("mean", np.nanmean)):
        if all(
            np.isfinite(c[:-1]).sum() > 1 and math.isclose(statistic(c[:-1]), c[-1]) and c[-1] not in c[:-1]
            for c in columns
        ):
            keep = options.plus("keep", line)
            raise options.doubt(
                line, f"holds the {word} of the rows above. If it is a measurement, give {keep}."
            )
