"""Walk through a text file, splitting its lines into cells."""

import csv
import re
from collections.abc import Iterable, Iterator

from .rows import Row, TableError

SPACES = (" ", "  ")  # any run of spaces; and runs of two or more, where entries hold single spaces
ONE_COLUMN = "\n"
SAMPLE_LINES = 60  # from the top, and as many again from all through the file


def delimiter(sep: str) -> str:
    return {"  ": "\t", ONE_COLUMN: "\x1f"}.get(sep, sep)


def split(lines: Iterable[str], sep: str) -> Iterator[list[str]]:
    if sep == "  ":
        lines = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines)
    elif sep == " ":  # a no-break space parts cells too, unless it marks thousands
        lines = (re.sub(r"\t|(?<!\d)\s|\s(?!\d{3}\b)", " ", line.strip()) for line in lines)
        lines = (re.sub(r"^#\s+", "#", line) for line in lines)
    # A stray quote in a comment must not swallow the lines after it.
    lines = (
        line.replace('"', "") if line.startswith("#") and line.count('"') % 2 else line for line in lines
    )
    for cells in csv.reader(lines, delimiter=delimiter(sep), skipinitialspace=True):
        yield [cell.strip() for cell in cells]


class Text:
    """The lines from `first` to `last`, with a bookmark that moves as they are read."""

    def __init__(self, content: bytes, first: int, last: int | None) -> None:
        self.content = content
        self.position = self._after(first - 1)
        self.end = len(content) if last is None else self._after(last)
        self.line = first  # the number of the line at the bookmark

    def _after(self, count: int) -> int:
        lines = re.match(rb"(?:[^\n]*+\n){0,%d}+" % count, self.content)
        return lines.end() if lines else 0

    def sample(self) -> list[str]:
        lines: list[str] = []
        start = self.position
        stride = (self.end - start) // SAMPLE_LINES
        while start < self.end:
            stop = self.content.index(b"\n", start) + 1
            lines.append(self.content[start:stop].decode())
            if len(lines) > SAMPLE_LINES:
                stop = self.content.find(b"\n", start + stride) + 1 or self.end
            start = stop
        return lines

    def _lines(self) -> Iterator[str]:
        while self.position < self.end:
            start = self.position
            self.position = self.content.index(b"\n", start) + 1
            self.line += 1
            yield self.content[start : self.position].decode()

    def rows(self, sep: str) -> Iterator[Row]:
        """Each row in turn, from wherever the bookmark is when it is asked for."""
        records = split(self._lines(), sep)
        while self.position < self.end:
            line = self.line
            try:
                cells = next(records)
            except csv.Error:
                raise TableError(f"Line {line} is too long to read. Look for an unclosed quote.") from None
            if self.line > line + 1:  # a cell may hold a line break, but not a row's worth of separators
                held = max(cell.count(sep) for cell in cells)
                if sep in (*SPACES, ONE_COLUMN) or held >= len(cells) - 1:
                    raise TableError(
                        f"A quote that opens on line {line} swallows the row below it. Close or remove it."
                    )
            yield Row(line, cells)
