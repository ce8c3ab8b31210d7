"""From cells to values: a number in either style, a gap, or text. A value that is in doubt is asked about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from .files import TYPED, Text

# Na and Nd are elements.
GAP = r"(?!N[ad]$)(?i:|[-–—?*.]+|#?n[/.]?[ad]\.?|-?nan|<na>|null|none|missing|#(div/0|value|num|ref)!)"
# Among words, ND or "none" may well be an answer, so fewer marks count there.
GAPS_IN_TEXT = ["", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "null", "NULL", "#N/A", "-", "?", "***"]
_BASE = (
    r"[kMGmµμuncdh]?(?:m|g|s|A|V|W|J|N|Pa|Hz|L|l|K|Ω|mol|bar|eV|rad)"
    r"|°[CF]?|deg\w*|%|pp[mb]|min|sec|h|yr|years|days"
)
UNIT = rf"(?:{_BASE}|[$€£]|USD|EUR)(?:\^?-?[\d²³])?(?:[/·* ](?:{_BASE})(?:\^?-?[\d²³])?)*"
PLAIN = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|[iI]nf"
GROUPED = r"[1-9]\d{0,2}(?:[, ']\d\d)*(?:[, ']\d{3})+(?:\.\d*)?"  # 1,234,567.8, and India's 12,34,567.8
SIGN = r"[-+]?[$€£]? ?|[$€£] ?-"
NUMBER = re.compile(rf"(?=[-+]?([$€£]?))((?:{SIGN})(?:{PLAIN}|{GROUPED}))(?: ?({UNIT}))?")
# Each style is turned into the one with a decimal point, and with the keyboard's own minus and space.
STYLES = {
    ".": str.maketrans("−–\u00a0\u202f\u2009’", "--   '"),
    ",": str.maketrans("−–\u00a0\u202f\u2009’,.", "--   '.,"),
}
NINES = r"-9{1,2}\.99+|-99\.9|-?9{3,}(\.9+)?"  # instruments write -999 for "no reading"
FAR_BELOW = 4  # times the spread of the column's other values,
FAR_LARGER = 1.5  # or times the largest of them in size
FEWEST_SUMMED = 4  # fewer numbers than this often add up by chance


@dataclass
class Options:
    """A file's text, and what the caller has settled about it."""

    file: Text
    lines: range
    decimal: str | None
    header: bool | None
    units: bool | None
    missing: list[str]
    text: list[str]
    skip: list[int | str]  # line numbers and labels
    keep: list[int | str]

    def plus(self, option: str, *values: int | str) -> str:
        """An option as the caller should write it next, with what they gave already."""
        return f"{option}={[*getattr(self, option), *values]!r}"

    def doubt(self, line: int, words: str) -> ValueError:
        return ValueError(
            f"Line {line} {words} If it is no part of the table, give {self.plus('skip', line)}. "
            "To read one table of several, give lines=(first, last)."
        )

    def is_filled(self, cell: str) -> bool:
        return not (cell in self.missing or re.fullmatch(GAP, cell))

    def is_text(self, cells: Iterable[str]) -> bool:
        """Whether under a third of a column's entries are numbers."""
        entries = list(filter(self.is_filled, cells))
        return 3 * len(list(filter(readings, entries))) < len(entries)


@lru_cache(maxsize=10_000)
def readings(cell: str) -> dict[str, tuple[float, str]]:
    """The value and unit of a cell, for each decimal mark with which it is a number. Empty if it is none."""
    ways = {}
    for point, style in STYLES.items():
        if (found := NUMBER.fullmatch(cell.translate(style))) and cell[-1] != ",":  # that is a separator
            currency, number, unit = found.groups("")
            ways[point] = float(re.sub("[$€£, ']", "", number)), currency + unit
    return ways


def like_number(cell: str) -> bool:
    """A number, or a slip in one, such as 4..5 or <0.01; but not a name such as 2theta or 1/T."""
    return bool(readings(cell) or re.match(r"(?!\d+(/\D|-?[^\W\d]{2}))[-+−<>≤≥~$€£.,= ]*\d", cell))


def styles_shown(cells: Iterable[str]) -> dict[str, str]:
    """For each mark that these cells explain, the decimal mark of the numbers that hold it.

    `2,5` gives {",": ","}, `1,234.5` gives {",": ".", ".": "."}, and `1,234` explains nothing.
    """
    return {
        mark: min(ways)
        for cell in cells
        if len(ways := readings(cell)) == 1
        for mark in STYLES
        if mark in cell
    }


def converted(
    column: pd.Series, assumed: dict[str, str], units: dict[str, str], options: Options
) -> pd.Series:
    """A parsed column, indexed by line, as floats or as text. A unit in its cells is added to `units`.

    The styles in `assumed` hold for the marks that the column itself doesn't explain.
    """
    if column.dtype.kind in "iuf":
        return column.astype(float)
    name = str(column.name)
    distinct = column.drop_duplicates().dropna()  # each at its first line
    sample = column.iloc[:: len(column) // 1000 + 1].dropna()
    if name in options.text or options.is_text(str(cell).strip() for cell in sample):
        if all(cell == str(cell).strip() for cell in distinct.tolist()):  # looking is quicker than stripping
            return column
        words = column.astype(str).str.strip()
        return words.mask(words.isin(GAPS_IN_TEXT + options.missing))

    def doubt(line: int, cell: str, advice: str) -> ValueError:
        return options.doubt(
            line,
            f"has {cell!r} in column {name!r}, among numbers. {advice} "
            f"To keep the column as text, give {options.plus('text', name)}. "
            f"If the entry marks a gap, give {options.plus('missing', cell)}.",
        )

    # The rest are numbers already: a workbook's, or the stretches of a long file that pandas could read.
    texts = {cell: cell.strip() for cell in distinct if isinstance(cell, str) and TYPED not in cell}
    if not texts:
        return column.astype(float)
    styles = assumed | styles_shown(texts.values())
    values = {}
    written: dict[str, tuple[int, str]] = {}  # a line and a cell in each unit
    for line, parsed in zip(distinct.index, distinct, strict=True):
        cell = str(parsed).strip()
        if options.is_filled(cell):
            ways = readings(cell) if parsed in texts else dict.fromkeys(STYLES, (float(cell), ""))
            needed = {styles[mark] for mark in styles if mark in cell}
            meanings = {ways[point] for point in ways if needed <= {point}}
            if not meanings:
                raise doubt(line, cell, "Write it as a plain number, with the same decimal mark as the rest.")
            if len(meanings) > 1:
                raise ValueError(
                    f"On line {line}, {cell} may mean {ways['.'][0]:g} or {ways[','][0]:g}. "
                    'Give decimal="." for the first, or decimal="," for the second. '
                    "In any other column that is in doubt, the other mark is then taken to be for thousands."
                )
            values[parsed], unit = meanings.pop()
            if unit or values[parsed]:  # a zero needs no unit
                written.setdefault(unit, (line, cell))
    unit = max(written, default="")
    if len(written) > 1 or (unit and unit != units.setdefault(name, unit)):
        line, cell = written[unit]
        raise doubt(
            line, cell, f"The column mixes the units: see line {written[min(written)][0]}, and any units row."
        )
    return column.map(values).astype(float)


def doubt_marks(numbers: pd.DataFrame, options: Options) -> None:
    """Ask about every value that may stand for "no reading", all at once."""
    found: dict[str, str] = {}
    for name, column in numbers.items():
        for extreme in np.min, np.max:
            while _stands_apart(value := extreme(column), column):
                mark = f"{value:.15g}"
                if mark not in options.keep:
                    found.setdefault(mark, f"line {(column == value).idxmax()} has {mark} in {name!r}")
                column = column[column != value]  # it may hide another mark
    if found:
        raise ValueError(
            f"Some values may mark a gap: {', and '.join(found.values())}. "
            f"Give {options.plus('missing', *found)} if they do, "
            f"or {options.plus('keep', *found)} if they are real readings."
        )


def _stands_apart(value: float, column: pd.Series) -> bool:
    """Whether a column's extreme is a row of nines or a repeated negative, and far beyond the others."""
    is_nines = re.fullmatch(NINES, f"{value:.15g}")
    if not (is_nines or (value < 0 and (column == value).sum() > 1)):
        return False
    rest = column[column != value] / value  # so the extreme is at 1
    nearest = rest.max()
    if is_nines and not (nearest * (2 if value < 0 else 10) >= 1):  # a real 999 is the commoner
        return True
    gap, spread = 1 - nearest, nearest - rest.min()
    is_far = gap > FAR_BELOW * spread or FAR_LARGER * abs(rest).max() < 1
    return bool(value < 0 < spread < gap and is_far)  # with no spread, the two values are two classes


def doubt_last_row(numbers: pd.DataFrame, options: Options) -> None:
    """A total or a mean may have any label, or none. Its numbers give it away."""
    above, last = numbers.iloc[:-1], numbers.iloc[-1]
    line = int(numbers.index[-1])
    if above.size < FEWEST_SUMMED or line in options.keep:
        return
    for statistic in above.sum(), above.mean():
        if np.allclose(statistic, last, rtol=1e-9, atol=0) and not (above == last).any(axis=None):
            raise options.doubt(
                line,
                "holds the total or the mean of the rows above. "
                f"If it is a measurement, give {options.plus('keep', line)}.",
            )
