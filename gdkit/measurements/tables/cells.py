"""What one cell holds: a number in either style, a mark for "missing", or text."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...support.progress import tracked
from .rows import Block

MISSING = r"(?i)|[-–—?*.]+|#?n[/.]?[ad]\.?|-?nan|<na>|null|none|missing|#(div/0|value|num|ref)!"
SENTINEL = re.compile(r"-(99[.,]9+|9{3,}([.,][09]+)?)")  # instruments write -999 for "no reading"
_BASE = r"[kMGmµμuncdh]?(?:m|g|s|A|V|W|J|N|Pa|Hz|L|l|K|Ω|mol|bar|eV|rad)|°[CF]?"
_BASE += r"|deg\w*|%|pp[mb]|min|sec|h|yr|years|days"
UNIT = rf"(?:{_BASE}|[$€£]|USD|EUR)(?:\^?-?[\d²³])?(?:[/·* ](?:{_BASE})(?:\^?-?[\d²³])?)*"
TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})


def _style(point: str, marks: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{marks}]\d\d)*(?:[{marks}]\d{{3}})+(?:[{point}]\d*)?"
    digits = rf"(?:\d+[{point}]?\d*|[{point}]\d+)(?:[eE][-+]?\d+)?|{grouped}|[iI]nf"
    return re.compile(rf"([-+]?)([$€£]?) ?(-?(?:{digits}))(?: ?({UNIT}))?")


STYLES = {".": _style(".", ", '"), ",": _style(",", ". '")}


CHOOSE_LINES = "If the line is no part of the table, say where the table is, with lines=(first, last)."
# Numbers in forms that we don't read, such as 1.5 ± 0.2. Such a column must not pass quietly as text.
NEARLY = re.compile(r"[-+]?[\d.,]+ ?(±|\+/-|[x×*] ?10|[dD][-+]\d)|[<>≤≥~] ?\d|\([\d.,]+\)")


class Exact(str):
    """A spreadsheet's own number, in which a dot is certainly the point."""


class TableError(ValueError):
    """The file can't be read, or can be read in two ways. The message says what would settle it."""


class Cells:
    def __init__(self, missing: Sequence[Any] | None) -> None:
        marks = [] if missing is None else [str(mark) for mark in np.ravel(np.array(missing, dtype=object))]
        self.told = missing is not None
        self.blank = re.compile("|".join([MISSING, *map(re.escape, marks)])).fullmatch
        self.blank_values = [float(mark) for mark in marks if re.fullmatch(r"-?\d+\.?\d*", mark)]

    def number(self, cell: str) -> bool:
        return any(style.fullmatch(cell.translate(TIDY)) for style in STYLES.values())

    def fits(self, cell: str) -> bool:
        return bool(self.blank(cell)) or self.number(cell)

    def mostly_numbers(self, column: Sequence[str]) -> bool:
        filled = [cell for cell in column if not self.blank(cell)]
        return 3 * sum(map(self.number, filled)) >= len(filled) > 0

    def run_together(self, cell: str) -> bool:
        """Several numbers in one cell: the sign of a wrong separator."""
        parts = re.split(r"[\s;|]+", cell) if re.search(r"[\s;|]", cell) else cell.split(",")
        return not self.number(cell) and len(parts) > 1 and all(map(self.number, parts[:2]))

    def convert(
        self, block: Block, text: Sequence[str], decimal: str | None, sep: str
    ) -> tuple[dict[str, Any], dict[str, str]]:
        """Each column as floats or as text, and any units that were written beside the numbers."""
        columns: dict[str, Any] = {}
        readings, units = {}, {}
        for i, name in enumerate(block.names):
            column = ["" if self.blank(row.cells[i]) else row.cells[i] for row in block.rows]
            filled = list(filter(None, column))
            if not filled and name == f"column {i + 1}":  # made by a separator at the end of each line
                continue
            columns[name] = [cell or None for cell in column] if filled else np.full(len(column), np.nan)
            sample = ["0" if NEARLY.match(cell) else cell for cell in filled[:: len(filled) // 1000 + 1]]
            if name not in text and self.mostly_numbers(sample):
                readings[name], units[name] = self._read(block, name, column, decimal)
        certain = {next(iter(ways)) for ways in readings.values() if len(ways) == 1}
        for name, ways in readings.items():
            if len(ways) == 2 and not np.array_equal(ways["."], ways[","], equal_nan=True):
                k = int(np.flatnonzero(abs(ways["."] - ways[","]) > 0)[0])
                cell = columns[name][k]
                # Where commas or spaces part the columns, a program wrote the file, and a dot is a point.
                choice = certain or ({"."} if sep not in ";\t" and "," not in cell else set())
                if len(choice) != 1:
                    raise TableError(
                        f"On line {block.rows[k].line}, {cell} in column {name!r} may mean {ways['.'][k]:g} "
                        f'or {ways[","][k]:g}. Give decimal="." for the first, or decimal="," for the second.'
                    )
                ways = {point: ways[point] for point in choice}
            columns[name] = next(iter(ways.values()))
            columns[name][np.isin(columns[name], self.blank_values)] = np.nan
        return columns, units

    def _read(
        self, block: Block, name: str, column: list[str], decimal: str | None
    ) -> tuple[dict[str, Any], str]:
        """The column's values for each decimal mark that suits all of it, and its unit."""
        ways, units, failures = {}, set(), []
        for point in decimal or ".,":
            match, values = STYLES[point].fullmatch, []
            plain = str.maketrans(point, ".", ".,' ".replace(point, ""))
            for cell in tracked(column, len(column), f"{name}: row"):
                if isinstance(cell, Exact):
                    values.append(float(cell))
                elif found := cell and match(cell if cell.isascii() else cell.translate(TIDY)):
                    units.add(found[2] + (found[4] or ""))
                    values.append(float(found[3].translate(plain)) * (-1 if found[1] == "-" else 1))
                elif cell:
                    failures.append(len(values))
                    break
                else:
                    values.append(math.nan)
            else:
                ways[point] = np.array(values)
        if not ways:
            k = max(failures)
            advice = "It doesn't use the same decimal mark as the rest: correct it in the file."
            if not self.number(column[k]):
                advice = f"Write it as a plain number or, if it marks a gap, give missing=[{column[k]!r}]."
                advice += " If the line holds column names, give header=True." * (k == 0)
            raise TableError(
                f"Line {block.rows[k].line} has {column[k]!r} in column {name!r}, among numbers. "
                f"{advice} To keep the column as text, give text=[{name!r}]. {CHOOSE_LINES}"
            )
        if len(units - {""}) > 1:
            raise TableError(
                f"Column {name!r} mixes the units {sorted(units - {''})}. Use one, or give text=[{name!r}]."
            )
        if not self.told:
            _doubt_sentinel(name, column, next(iter(ways.values())))
        return ways, max(units, default="")


def _doubt_sentinel(name: str, column: list[str], values: Any) -> None:
    k = int(np.nanargmin(values))
    if SENTINEL.fullmatch(column[k]) and values[values > values[k]].min(initial=0) > values[k] / 2:
        raise TableError(
            f"In column {name!r}, {column[k]} may mark a missing value. "
            f"Give missing=[{column[k]!r}] if it does, or missing=[] if it is a real reading."
        )
