"""Tell the rows of data from the title, header, units, comments and footer around them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from .cells import UNIT, Cells, TableError

SUMMARY = re.compile(r"(?i)(grand )?(totals?|sum|mean|average|avg|median|std\.? ?dev\.?|min|max|count):?")
RULE = re.compile(r"[-=_+ ]{4,}")
YEAR = re.compile(r"(19|20)\d\d")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Block:
    rows: list[Row]
    width: int
    names: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    named: bool = False  # were the names in the file?

    def sample(self) -> list[str]:
        return [cell for row in self.rows[:20] for cell in row.cells]


def find_block(rows: list[Row], cells: Cells, header: bool | None, sep: str, strict: bool = True) -> Block:
    """With `strict` off, as when trying out a separator, doubts are passed over instead of raised."""
    rows = [row for row in rows if any(row.cells) and not RULE.fullmatch("".join(row.cells))]
    comments = {
        row.line for row in rows if row.cells[0].startswith(("#", "//")) and not cells.blank(row.cells[0])
    }
    body = [row for row in rows if row.line not in comments]
    sample = [row.cells for row in body[:: len(body) // 1000 + 1] if any(map(cells.number, row.cells))]
    width = next(iter(Counter(map(len, reversed(sample))).most_common(1)), (0, 0))[0]
    columns = zip(*(row for row in sample if len(row) == width), strict=True)
    numeric = [i for i, column in enumerate(columns) if cells.mostly_numbers(column)]
    if not numeric:
        raise TableError("No column of numbers was found in the file.")

    def numbers_in(row: Row) -> list[str]:
        return [row.cells[i] for i in numeric if i < len(row.cells) and cells.number(row.cells[i])]

    def is_data(row: Row) -> bool:
        entries = [cell for i, cell in enumerate(row.cells) if i in numeric]
        return bool(numbers_in(row)) and len(row.cells) > width // 2 and all(map(cells.fits, entries))

    def is_footer(row: Row) -> bool:
        if SUMMARY.fullmatch(next(filter(None, row.cells))):
            return True
        if len(row.cells) == width and all(row.cells[i] and cells.blank(row.cells[i]) for i in numeric):
            return False
        return not is_data(row) and not (numeric[0] < len(row.cells) and cells.number(row.cells[numeric[0]]))

    def is_flawed_data(i: int) -> bool:
        """A row with bad or missing entries must be reported or kept, never lost as a title or a header."""
        row, below_header = body[i], _has_header(body[:i], width)
        if len(row.cells) != width:
            return False
        entries = {row.cells[column] for column in numeric}
        if all(map(cells.blank, entries)):  # but dashes here are a units row's way of saying "none"
            return "-" not in entries and (below_header or entries != {""})
        return any(below_header or not YEAR.fullmatch(cell) for cell in numbers_in(row))

    first = next((i for i, row in enumerate(body) if is_data(row)), 0)
    while first and is_flawed_data(first - 1):
        first -= 1
    last = next((i for i in range(len(body) - 1, first, -1) if not is_footer(body[i])), first)
    if header and not _has_header(body[:first], width):
        first += 1
    block = Block(body[first : last + 1], width)
    if not block.rows:
        raise TableError("The file has no rows of numbers below its header.")
    above = rows[: rows.index(block.rows[0])]
    plain = [row for row in above if row.line not in comments]
    found = header is not False and (_name(block, plain, sep) or _name(block, above[-1:], sep))
    if strict and not found and header is None:
        _doubt_headless(block, plain, [numbers_in(row) for row in block.rows[:2]])
    if not found:
        block.names = [f"column {i + 1}" for i in range(width)]
    repeats = [row.cells for row in plain[-2:]]  # a logger writes its header again when it restarts
    block.rows = [row for row in block.rows if row.cells not in repeats]
    if strict:
        _square_up(block, sep)
    return block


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
    labels = [all(map(YEAR.fullmatch, row)) or row[:3] == ["0", "1", "2"] for row in numbers]
    if labels == [True, False]:
        raise TableError(
            f"Line {block.rows[0].line} may be column names or data. Give header=True or header=False."
        )


def _square_up(block: Block, sep: str) -> None:
    for row in block.rows:
        short = len(row.cells) < block.width and sep != "\t"  # editors strip tabs from the end of a line
        if short or any(row.cells[block.width :]):
            raise TableError(
                f"Line {row.line} has {len(row.cells)} entries, where the other rows have {block.width}. "
                "Mark each missing value (with NA, say), begin a comment with #, or give the separator, sep=."
            )
        row.cells.extend([""] * (block.width - len(row.cells)))
