"""Learn from a sample what parts the cells, how wide the table is, and which columns hold numbers."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from .cells import GAP, UNIT, TableError, like_number, mostly_numbers, readings
from .files import MAX_COLUMNS, TOO_WIDE, Text

ALIGNED = "  "  # runs of two spaces or more, where entries hold single spaces
ONE_COLUMN = "\x1f"
SEPARATORS = ["\t", ";", "|", ",", ALIGNED, " ", ONE_COLUMN]  # the likelier first
COMMENT = re.compile(r"^(#|//)\s*")
SAMPLE = 60  # lines from the top, and as many again from all through the file


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def label(self) -> str:
        return next(filter(None, self.cells), "")

    def among(self, chosen: list[Any]) -> bool:
        return self.line in chosen or self.label in chosen


@dataclass
class Options:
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

    def doubt(self, line: int, words: str) -> TableError:
        return TableError(
            f"Line {line} {words} If it is no part of the table, give {self.plus('skip', line)}."
        )


def split(line: str, sep: str) -> list[str]:
    if sep == ALIGNED:
        line, sep = re.sub(r"\s{2,}", "\t", line.strip()), "\t"
    elif sep == " ":
        line = re.sub(r"^#\s+", "#", line.replace("\t", " ").strip())
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=sep, skipinitialspace=True))] or [
            ""
        ]
    except csv.Error:
        raise TableError("A line of the file is too long to read. Look for an unclosed quote.") from None


class Layout:
    def __init__(self, sample: list[str], sep: str, options: Options) -> None:
        self.sep = sep
        self.options = options
        self.sample = [split(line, sep) for line in sample]
        if max(map(len, self.sample)) > MAX_COLUMNS and sep not in (" ", ALIGNED):  # spaces part prose too
            raise TableError(TOO_WIDE)
        rows = [cells for cells in self.sample if any(map(readings, cells))]
        rows = [cells for cells in rows if not COMMENT.match(cells[0])] or rows
        lengths = Counter(map(len, reversed(rows)))  # in a tie, the lower rows are the likelier data
        self.usual = self.width = max(lengths, key=lengths.__getitem__, default=0)
        if self.width > MAX_COLUMNS:
            raise TableError(TOO_WIDE)
        columns = list(zip(*(cells for cells in rows if len(cells) == self.usual), strict=True))
        self.numeric = [i for i, column in enumerate(columns) if mostly_numbers(self.unmarked(column))]
        self.used = [i for i, column in enumerate(columns) if any(column)]
        self.data = list(filter(self.is_data, rows))
        above = (
            [cells for cells in self.sample[: self.sample.index(self.data[0])] if any(cells)]
            if self.data
            else []
        )
        self.words = next(
            (cells for cells in above[:-3:-1] if len(cells) in lengths and len(cells) >= self.usual > 1), []
        )

    def unmarked(self, cells: Any) -> list[str]:
        return ["" if cell in self.options.missing else cell for cell in cells]

    def entries(self, cells: list[str]) -> list[str]:
        """What stands in the number columns, but for gaps."""
        return [
            cell
            for cell in self.unmarked(cells[i] for i in self.numeric if i < len(cells))
            if not GAP.fullmatch(cell)
        ]

    def has_width(self, cells: list[str]) -> bool:
        if any(cells[self.width :]) or not self.numeric:
            return False
        # Text may be left off the end. With spaces, or an empty last cell, any cell could be the lost one.
        may_be_short = self.sep.strip(" ") and len(cells) > self.numeric[-1] and cells[-1]
        return len(cells) >= self.usual or bool(may_be_short)

    def is_data(self, cells: list[str]) -> bool:
        entries = self.entries(cells)
        return bool(entries) and self.has_width(cells) and all(map(readings, entries))

    def is_comment(self, cells: list[str]) -> bool:
        """A line that starts with # or //, unless that may be a label, as in `#1`, or a gap, as in `#N/A`."""
        first = cells[0]
        is_label = 0 not in self.numeric and " " not in first and self.is_data(cells)
        return bool(COMMENT.match(first)) and not GAP.fullmatch(first) and not is_label

    def are_names(self, cells: list[str]) -> bool:
        """Two different words where numbers belong, and no number: no slip in a row looks like that."""
        entries = set(self.entries(cells))
        return len(entries) > 1 and not any(map(like_number, entries))


def find_layout(text: Text, lines: range, sep: str | None, options: Options) -> Layout:
    sample = list(map(text.line, [*lines[:SAMPLE], *lines[SAMPLE :: len(lines) // SAMPLE + 1]])) or [""]
    layouts = [Layout(sample, each, options) for each in ([sep] if sep else SEPARATORS)]
    fitting = {each.sep: each for each in layouts if each.data and (sep or _parts_the_numbers(each))}
    if not fitting:
        raise TableError(
            "No column of numbers was found. Change the file so that each number stands alone, "
            "with commas between the columns, and their names once, in a header."
        )
    if {",", ONE_COLUMN} <= fitting.keys() and _may_be_one_column(fitting[","], sample):
        if options.decimal:
            return fitting[ONE_COLUMN]
        raise TableError(
            f"A line such as {','.join(fitting[','].data[0])} may hold one number or two. "
            'Give sep="," for two columns, or decimal="," for one with decimal commas, '
            'or decimal="." if the commas mark thousands.'
        )
    if {ALIGNED, " "} <= fitting.keys() and fitting[ALIGNED].width == fitting[" "].width:
        del fitting[
            ALIGNED if fitting[ALIGNED].words in ([], fitting[" "].words) else " "
        ]  # numbers may grow wider
    most = max(len(each.data) for each in fitting.values())
    likely = [each for each in fitting.values() if 2 * len(each.data) > most]
    return max(likely, key=lambda each: bool(each.words))


def _parts_the_numbers(layout: Layout) -> bool:
    """A wrong separator leaves cells that hold several numbers, or a number and a separator."""
    tangled = [cells for cells in layout.data if any(map(_runs_on, cells))]
    return 2 * len(tangled) < len(layout.data) and (layout.width > 1 or layout.sep == ONE_COLUMN)


def _runs_on(cell: str) -> bool:
    first, *rest = re.split(r"[\s;|]+" if re.search(r"[\s;|]", cell) else ",", cell)
    return bool(not readings(cell) and rest and readings(first) and (readings(rest[0]) or not rest[0]))


def _may_be_one_column(layout: Layout, sample: list[str]) -> bool:
    """`1,5` is one number or two. A header settles it, unless it may be a name and its unit: `Length, mm`."""
    header = layout.words
    if not all(readings(",".join(cells)) for cells in layout.data):
        return False
    return (
        not header or ", ".join(header) in sample or bool(re.fullmatch(rf"(?=..){UNIT}|[(\[].*", header[-1]))
    )
