"""Learn from a sample what parts the cells, how wide the table is, and which columns hold numbers."""

import csv
import re
from collections import Counter
from contextlib import suppress

from .cells import UNIT, Marks, is_number, like_number, run_together
from .rows import TableError
from .text import ONE_COLUMN, SPACES, split

SEPARATORS = ["\t", ";", "|", ",", "  ", " ", ONE_COLUMN]  # the likelier first
COMMENT = re.compile("#|//")
NO_NUMBERS = "No column of numbers was found in the file."
# Lines that no separator can part into numbers, and what to do about them.
LOGS = {
    r"^\s*[A-Za-z]+ ?[:=] ?-?\d.*[ ,;\t][A-Za-z]+ ?[:=] ?-?\d": (
        "Each number has its name beside it, as in 'volts: 2.0'. "
        "Change the file so that the names stand once, in a header, with only numbers below."
    ),
    r"\d:\d\d(\.\d+)? +(-> )?-?[\d.]+[^\s\d,]*,\s*-?\d+\.": (
        "A space parts the time from the first number, but commas part the rest. "
        "In the file, put a comma after each time, and leave only digits in the numbers."
    ),
}


class Shape:
    def __init__(self, sample: list[list[str]], sep: str, marks: Marks) -> None:
        self.sep = sep
        self.marks = marks
        rows = [cells for cells in sample if any(map(is_number, cells))]
        rows = [cells for cells in rows if not COMMENT.match(cells[0])] or rows
        lengths = Counter(map(len, reversed(rows)))  # in a tie, the lower rows are the likelier data
        self.lengths = set(lengths)
        self.usual = max(lengths, key=lengths.__getitem__, default=0)
        self.width = self.usual  # a header may widen it, for notes that most rows leave off
        self.columns = list(zip(*(cells for cells in rows if len(cells) == self.usual), strict=True))
        self.numeric = [i for i, column in enumerate(self.columns) if marks.mostly_numbers(column)]
        self.data = [cells for cells in rows if self.is_data(cells)]
        self.used = [i for i in range(self.usual) if any(cells[i] for cells in self.data if i < len(cells))]

    def entries(self, cells: list[str]) -> list[str]:
        """The cells that stand in the number columns."""
        return [cells[i] for i in self.numeric if i < len(cells)]

    def has_width(self, cells: list[str]) -> bool:
        if any(cells[self.width :]) or not self.numeric:
            return False
        if len(cells) >= self.usual:
            return True
        # Text may be left off the end. With spaces, or an empty last cell, any cell could be the lost one.
        return self.sep not in SPACES and len(cells) > self.numeric[-1] and bool(cells[-1])

    def is_data(self, cells: list[str]) -> bool:
        entries = self.entries(cells)
        return self.has_width(cells) and all(map(self.marks.fits, entries)) and any(map(is_number, entries))

    def are_names(self, cells: list[str]) -> bool:
        """Two different words where numbers belong, and no number: no slip in a row looks like that."""
        entries = self.entries(cells)
        words = {cell for cell in entries if not self.marks.blank(cell) and re.search(r"[^\W\d]", cell)}
        return len(words) > 1 and not any(map(like_number, entries))


def _split_each(lines: list[str], sep: str) -> list[list[str]]:
    """The lines of a sample aren't neighbours, so no quote may run on from one to the next."""
    with suppress(csv.Error):
        return list(split((line.replace('"', "") if line.count('"') % 2 else line for line in lines), sep))
    return []


def find_shape(lines: list[str], sep: str | None, decimal: str | None, marks: Marks) -> Shape:
    if sep:
        return Shape(_split_each(lines, sep), sep, marks)
    for pattern, advice in LOGS.items():
        if 2 * sum(bool(re.search(pattern, line[:200])) for line in lines[-10:]) > len(lines[-10:]):
            raise TableError(advice)
    shapes: dict[str, Shape] = {}
    headers: dict[str, list[str]] = {}
    for tried in SEPARATORS:
        if (
            4 * sum(tried in line or (tried in SPACES and "\t" in line) for line in lines)
            < len(lines) // 10 + 1
        ):
            continue
        sample = _split_each(lines, tried)
        shape = Shape(sample, tried, marks)
        tangled = [cells for cells in shape.data if any(map(run_together, cells))]
        if 2 * len(tangled) < len(shape.data) and (shape.width > 1 or tried == ONE_COLUMN):
            shapes[tried] = shape
            above = [cells for cells in sample[: sample.index(shape.data[0])] if any(cells)]
            widths = [length for length in shape.lengths if length >= shape.width > 1]
            headers[tried] = next((cells for cells in above[::-1][:2] if len(cells) in widths), [])
    if not shapes:
        raise TableError(
            f"{NO_NUMBERS} If there is one, part the columns with commas, or name the mark in sep=."
        )
    if {",", ONE_COLUMN} <= shapes.keys() and _may_be_one_column(shapes[","], headers[","], lines):
        if decimal:
            return shapes[ONE_COLUMN]
        line = ",".join(shapes[","].data[0])
        raise TableError(
            f'A line such as {line} may hold one number or two. Give sep="," for two columns, or '
            'decimal="," for one with decimal commas, or decimal="." if the commas mark thousands.'
        )
    if (
        {*SPACES} <= shapes.keys()
        and headers[" "] == headers["  "]
        and shapes[" "].width == shapes["  "].width
    ):
        del shapes["  "]  # numbers that grow wider may leave only one space between them
    most = max(len(shape.data) for shape in shapes.values())
    likely = [tried for tried, shape in shapes.items() if 2 * len(shape.data) > most]
    return shapes[max(likely, key=lambda tried: bool(headers[tried]))]


def _may_be_one_column(shape: Shape, header: list[str], lines: list[str]) -> bool:
    """`1,5` is one number or two. A header settles it, unless it may be a name and its unit: `Length, mm`."""
    if not all(is_number(",".join(cells)) for cells in shape.data):
        return False
    if not header:
        return True
    spaced = any(line.strip() == ", ".join(header) for line in lines)  # as the numbers are not
    return spaced or bool(re.fullmatch(rf"(?=..){UNIT}|[(\[].*", header[-1]))
