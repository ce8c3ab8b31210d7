"""Hand pandas the lines that are plainly data. One pattern picks them out; the rest are read singly."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from .body import STATISTICS
from .cells import readings
from .rows import Options, Row
from .shape import Shape
from .text import SPACES, Text, delimiter
from .top import Top

# Before version 3.1, pandas misses the last digit of such numbers unless it is asked to take care.
HARD_NUMBERS = ["0.30000000000000004", "1.23456e-30", "0.00000000000000000123", "1990.1257302210934"]


@dataclass
class Bulk:
    lines: Any = field(default_factory=lambda: np.empty(0, dtype=int))  # the line number of each row
    columns: dict[int, Any] = field(default_factory=dict)
    point: str = ""  # the decimal mark that the rows were read with, if they may have one
    others: list[Row] = field(default_factory=list)


class BulkReader:
    def __init__(self, shape: Shape, top: Top, as_text: list[int], options: Options) -> None:
        self.shape = shape
        self.options = options
        self.top = top
        self.numbers = [i for i in shape.numeric if i not in as_text]
        self.words = [i for i in shape.used if i not in self.numbers]
        sample = [cells[i] for cells in shape.data for i in self.numbers]
        self.gaps = sorted({"", "NA", *filter(shape.marks.blank, sample)})
        shown = {point for cell in sample if len(readings(cell)) == 1 for point in readings(cell)}
        if not shown and shape.sep in (",", *SPACES) and any("." in cell for cell in sample):
            shown = {"."}
        self.point = options.decimal or (shown.pop() if len(shown) == 1 else "")
        other = {".": ",", ",": "."}.get(self.point)
        self.thousands = other if other and any(other in cell for cell in sample) else None
        self.padded = False

    def read(self, text: Text, rows: Iterator[Row]) -> Bulk:
        bookmark = (text.position, text.line)
        try:
            return self._read(text, rows, strict=False)
        except _NotNumbers:  # such as 4..5, which has only a number's characters
            text.position, text.line = bookmark
            return self._read(text, text.rows(self.shape.sep), strict=True)

    def _read(self, text: Text, rows: Iterator[Row], strict: bool) -> Bulk:
        opening = text.content[text.position : text.position + 5000]
        self.padded = self.shape.sep not in SPACES and bool(re.search(rb"\W | \W", opening))
        plain = re.compile(f"(?:{self._line(opening, strict)})*+".encode())
        skipped = sorted((line for line in self.options.skip if isinstance(line, int)), reverse=True)
        bulk = Bulk(point=self.point)
        kept = io.BytesIO()
        spans = []
        while text.position < text.end:
            found = plain.match(text.content, text.position, text.end)
            if found and found.end() > text.position:
                count = text.content.count(b"\n", *found.span())
                kept.write(memoryview(text.content)[text.position : found.end()])
                spans.append(np.arange(text.line, text.line + count))
                text.position = found.end()
                text.line += count
            if text.position < text.end:
                bulk.others.append(next(rows))
        if spans:
            bulk.lines = np.concatenate(spans)
            bulk.columns = self._parse(kept)
        if spans and skipped:
            wanted = ~np.isin(bulk.lines, skipped)
            bulk.lines = bulk.lines[wanted]
            bulk.columns = {i: column[wanted] for i, column in bulk.columns.items()}
        return bulk

    def _line(self, opening: bytes, strict: bool) -> str:
        """The pattern of a line that needs no second look, with quotes and padding if the file has them."""
        spaced = self.shape.sep in SPACES
        mark = r" \t" if spaced else re.escape(delimiter(self.shape.sep))
        point = "" if self.point == self.shape.sep else re.escape(self.point)

        def number(point: str) -> str:
            if strict:
                fraction = f"(?:{point}[0-9]*+)?+" if point else ""
                return rf"-?+[0-9]++{fraction}(?:[eE][-+]?+[0-9]++)?+"
            return f"[-+0-9{point}eE]++"

        numbers = [number(point), *(re.escape(gap) for gap in self.gaps if gap or not spaced)]
        words = [rf'[^{mark}"\n]++(?<![\x00-\x20])(?<!\xa0)', *([] if spaced else [""])]
        if b'"' in opening:
            numbers.append(f'"{number(re.escape(self.point))}"')
            words.append(r'"(?! )[^"\n]*+(?<! )"')
        padding = " *+" if self.padded else ""
        if self.padded:
            numbers[0] += padding
        if self.thousands:
            grouped = rf"-?+[1-9][0-9]{{0,2}}+(?:[{self.thousands}][0-9]{{3}})++(?:[{self.point}][0-9]++)?+"
            numbers.append(f'"{grouped}"')
            if self.shape.sep not in (self.thousands, self.point):
                numbers.append(grouped)
        between = {" ": r"[ \t]++", "  ": r"(?:[ \t]{2,}+|\t)"}.get(self.shape.sep, mark)
        edge = r"[ \t]*+" if spaced else ""

        def line(numbers: list[str], words: list[str]) -> str:
            kinds = dict.fromkeys(self.numbers, f"{padding}(?:{'|'.join(numbers)})")
            kinds |= dict.fromkeys(self.words, f"{padding}(?! |\u00a0)(?:{'|'.join(words)})")
            return edge + between.join(kinds.get(i, "") for i in range(self.shape.usual)) + edge + "\n"

        # Choices are slow, so the commonest line, which needs none, is tried first.
        return f"{self._not_doubtful(mark)}(?:{line(numbers[:1], words[:1])}|{line(numbers, words)})"

    def _not_doubtful(self, mark: str) -> str:
        """Rules out empty rows, rows of rules, comments, a repeated header, and labels that need a look."""
        starts = ["\n", "--"]
        if self.words:
            starts += ["#", "//", "==", "__"]
            starts += [case(word) for word in STATISTICS for case in (str.lower, str.capitalize, str.upper)]
        starts += [label for label in self.options.skip if isinstance(label, str)]
        starts += [Row(0, cells).label for cells in self.top.repeats if self.shape.is_data(cells)]
        # Grouped by first letter, most lines are passed at their first or second character.
        groups: dict[str, list[str]] = {}
        for start in filter(None, starts):
            groups.setdefault(start[0], []).append(re.escape(start[1:]))
        choices = "|".join(f"{re.escape(first)}(?:{'|'.join(rests)})" for first, rests in groups.items())
        return f'(?![{mark}" ]*+(?:{choices}))'

    def _parse(self, lines: io.BytesIO) -> dict[int, Any]:
        import pandas as pd

        lines.seek(0)
        gaps: dict[Any, Any] = {i: self.gaps for i in self.numbers} | {
            i: sorted(self.shape.marks.in_text) for i in self.words
        }
        kinds: dict[Any, Any] = dict.fromkeys(self.numbers, float) | dict.fromkeys(self.words, str)
        try:
            table: Any = pd.read_csv(
                lines,
                sep=r"\s+" if self.shape.sep in SPACES else delimiter(self.shape.sep),
                decimal=self.point or ".",
                header=None,
                usecols=sorted(kinds) if len(kinds) < self.shape.usual else None,
                dtype=kinds,
                na_values=gaps,
                keep_default_na=False,
                thousands=self.thousands,
                skipinitialspace=self.padded,
                **_exact_floats(),
            )
        except ValueError as error:
            raise _NotNumbers(error) from None
        return {i: table[i].to_numpy() if i in self.numbers else table[i].array for i in kinds}


class _NotNumbers(ValueError):
    """pandas found a cell that is no number."""


@cache
def _exact_floats() -> dict[str, Any]:
    """What read_csv must be told, if anything, to give exactly Python's float of each number."""
    import pandas as pd

    values = pd.read_csv(io.StringIO("\n".join(HARD_NUMBERS)), header=None)[0]
    return {} if list(values) == list(map(float, HARD_NUMBERS)) else {"float_precision": "round_trip"}
