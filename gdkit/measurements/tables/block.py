"""Tell the rows of data from the title, header, units, comments and footer around them."""

import re
from collections import Counter

from .cells import CHOOSE_LINES, UNIT, Cells, TableError
from .rows import Block, Row

SUMMARY = re.compile(r"(?i)(?:grand )?(totals?|sum|mean|average|avg|median|std?\.? ?dev|min|max|count)\b")
STAMP = re.compile(r"\d+[-/.:]\d+[-/.:]\d+")  # a date or a time
RULE = re.compile(r"[-=_+ ]{4,}")
YEAR = re.compile(r"(19|20)\d\d")


class Finder:
    """Learns from a sample how wide the table is and which columns hold numbers, then finds its two ends."""

    def __init__(self, body: list[Row], cells: Cells) -> None:
        self.body, self.cells = body, cells
        sample = [row.cells for row in body[:: len(body) // 1000 + 1] if any(map(cells.number, row.cells))]
        self.width = next(iter(Counter(map(len, reversed(sample))).most_common(1)), (0, 0))[0]
        columns = zip(*(row for row in sample if len(row) == self.width), strict=True)
        self.numeric = [i for i, column in enumerate(columns) if cells.mostly_numbers(column)]
        if not self.numeric:
            raise TableError("No column of numbers was found in the file.")

    def entries(self, row: Row) -> list[str]:
        return [row.cells[i] for i in self.numeric if i < len(row.cells)]

    def numbers(self, row: Row) -> list[str]:
        return list(filter(self.cells.number, self.entries(row)))

    def is_data(self, row: Row) -> bool:
        wide = len(row.cells) > self.width // 2
        return wide and bool(self.numbers(row)) and all(map(self.cells.fits, self.entries(row)))

    # At both ends, a row with a bad or missing entry is taken in, so that it is reported and never lost.

    def first(self) -> int:
        first = next((i for i, row in enumerate(self.body) if self.is_data(row)), 0)
        while first and self._is_flawed_data(first - 1):
            first -= 1
        return first

    def _is_flawed_data(self, i: int) -> bool:
        row, below_header = self.body[i], _has_header(self.body[:i], self.width)
        entries = set(self.entries(row))
        if len(row.cells) != self.width:
            return False
        if all(map(self.cells.blank, entries)):  # but dashes here are a units row's way of saying "none"
            return "-" not in entries and (below_header or entries != {""})
        return bool(STAMP.match(row.cells[0])) or any(
            below_header or not YEAR.fullmatch(n) for n in self.numbers(row)
        )

    def last(self) -> int:
        body = self.body
        last = next(
            (i for i in reversed(range(len(body))) if self.is_data(body[i]) and not _summary(body[i])), 0
        )
        # "Max" may be a name or a setting. It is a statistic only among numbers, or beside "Mean" or "Total".
        below = body[last + 1 :]
        statistics = any(_summary(row) not in ("", "min", "max", "count") for row in below)
        for row in below:
            if _summary(row) and (statistics or not self.is_data(row)):
                break
            full, attached = len(row.cells) == self.width > 1, row.line == body[last].line + 1
            marked = full and all(entry and self.cells.blank(entry) for entry in self.entries(row))
            if not (marked or (self.numbers(row) and (attached or self.cells.number(row.cells[0])))):
                break
            last += 1
        return last


def find_block(rows: list[Row], cells: Cells, header: bool | None, sep: str, strict: bool = True) -> Block:
    """With `strict` off, as when trying out a separator, doubts are passed over instead of raised."""
    rows = [row for row in rows if any(row.cells) and not RULE.fullmatch("".join(row.cells))]
    labelled = not any(cells.number(row.cells[0]) for row in rows[:1000])  # then "#1" is a sample's name
    comment = re.compile(r"#(?!\d+$)|//" if labelled else "#|//").match
    body = [row for row in rows if not comment(row.cells[0]) or cells.blank(row.cells[0])]
    finder = Finder(body, cells)
    first = finder.first()
    if header and not _has_header(body[:first], finder.width):
        first += 1
    block, titles = Block(body[first : finder.last() + 1], finder.width), body[:first]
    if not block.rows:
        raise TableError("The file has no rows of numbers below its header.")
    if (
        titles
        and sep.strip()
        and all(names := titles[-1].cells)
        and any(len(r.cells) == len(names) for r in block.rows)
    ):
        block.width = max(block.width, len(names))  # a last column of notes, which most rows leave off
    nearest = rows[: rows.index(block.rows[0])][-1:]  # numpy writes its header as a comment
    found = header is not False and (_name(block, titles, sep) or _name(block, nearest, sep))
    if strict and not found and header is None:
        _doubt_headless(block, titles, [finder.numbers(row) for row in block.rows[:2]])
    if not found:
        block.names = [f"column {i + 1}" for i in range(block.width)]
    repeats = [row.cells for row in titles[-2:]]  # a logger writes its header again when it restarts
    block.rows = [row for row in block.rows if row.cells not in repeats]
    if strict:
        # With spaces, a short row could lack any entry. Editors strip tabs from the end of a line.
        _square_up(block, 0 if sep == "\t" else finder.numeric[-1] + 1 if sep.strip() else block.width)
    return block


def _summary(row: Row) -> str:
    found = SUMMARY.match(next(filter(None, row.cells)))
    return found[1].lower() if found else ""


def _has_header(above: list[Row], width: int) -> bool:
    return bool(above) and sum(map(bool, above[-1].cells)) > width / 2


def _name(block: Block, above: list[Row], sep: str) -> bool:
    """Take the names, and perhaps units, from the last lines above the data, if they fit."""
    lines = [row.cells for row in above[-2:]]
    if sep == " ":  # "time (s)" is one name
        lines = [
            re.split(r"\x1f(?![(\[])", "\x1f".join(line)) if line[0][:1] not in "([" else line
            for line in lines
        ]
    lines = [[cell.replace("\x1f", " ") for cell in line] for line in lines]
    used = max(
        i + 1 for row in block.rows[:100] for i, cell in enumerate(row.cells[: block.width]) if cell or not i
    )

    def fits(line: list[str]) -> bool:
        return (
            len(line) >= used
            and not any(line[block.width :])
            and sum(map(bool, line)) >= max(used / 2, min(used, 2) - (not line[0]))
        )

    units: list[str] = []
    if len(lines) == 2 and fits(lines[0]):
        said = [cell for cell in lines[1] if cell]
        if 2 * sum(bool(re.fullmatch(rf"[(\[].*[)\]]|-|{UNIT}", cell)) for cell in said) >= len(said):
            units = [cell.strip("()[]-") for cell in lines.pop()]
    if not lines or not fits(lines[-1]):
        return False
    names = [re.sub(r"^(#|//)\s*(?=.)", "", lines[-1][0]), *lines[-1][1:], *[""] * block.width]
    for i, name in enumerate(names[: block.width]):
        name = name or f"column {i + 1}"
        block.names.append(name if name not in block.names else f"{name} ({i + 1})")
    block.units, block.named = dict(zip(block.names, units, strict=False)), True
    return True


def _doubt_headless(block: Block, above: list[Row], numbers: list[list[str]]) -> None:
    if above and (n := sum(map(bool, above[-1].cells))) > 1:
        raise TableError(
            f"Line {above[-1].line} has {n} entries but the rows below have {block.width}. "
            "If it is a title, give header=False. If it is the header, give sep=, or look for unquoted "
            "commas in the numbers."
        )
    labels = [(bool(row) and all(map(YEAR.fullmatch, row))) or row[:3] == ["0", "1", "2"] for row in numbers]
    if labels == [True, False]:
        raise TableError(
            f"Line {block.rows[0].line} may be column names or data. Give header=True or header=False."
        )


def _square_up(block: Block, least: int) -> None:
    for row in block.rows:
        if len(row.cells) < least or any(row.cells[block.width :]):
            raise TableError(
                f"Line {row.line} doesn't fit: it has {len(row.cells)} of the table's {block.width} entries. "
                f"Mark each missing value in it (with NA, say). {CHOOSE_LINES}"
            )
        row.cells.extend([""] * (block.width - len(row.cells)))
