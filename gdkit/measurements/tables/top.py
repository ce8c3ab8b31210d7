"""Account for the lines above the data: titles, the header and the units."""

import re
from dataclasses import dataclass, field

from .cells import STAMP, UNIT, is_number, like_number, readings
from .rows import Options, Row, TableError
from .shape import COMMENT, Shape
from .text import SPACES

YEAR = re.compile(r"(19|20)\d\d")
UNIT_WORDS = (
    r"(?i:volts?|amp(ere)?s?|ohms?|seconds?|minutes?|hours?|met(re|er)s?|grams?|counts?|a\.?u\.?|rpm|dB)"
)
UNIT_CELL = re.compile(rf"[(\[].*[)\]]|-+|{UNIT}|{UNIT_WORDS}|[mµμun]?[MCFT]")


@dataclass
class Top:
    start: int  # the first line that is below the header and units
    names: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    repeats: list[list[str]] = field(default_factory=list)  # a logger writes these again when it restarts


def _find_top(rows: list[Row], shape: Shape, options: Options) -> Top:
    """`rows` are the first lines of the file, without the empty ones, down to some rows of data."""
    body = [row for row in rows if not is_comment(row, shape)]
    first = next((i for i, row in enumerate(body) if shape.is_data(row.cells)), None)
    if first is None:
        raise TableError(
            "No row of the file has a plain number in every number column. Write them as plain numbers."
        )
    above = body[:first]
    nearest = above[-1].cells if above else []
    wordy = all(nearest) and not any(map(like_number, nearest))
    if shape.sep not in SPACES and wordy and len(nearest) in shape.lengths:
        shape.width = max(shape.width, len(nearest))  # a last column of notes, which most rows leave off
    candidates = [row for row in above if _could_name(row, shape)]
    if len(candidates) == 1 and _are_units(candidates[0], shape, options):
        candidates = _commented_header(rows, candidates[0], shape) + candidates
    if candidates and options.header is not False:
        return _choose_header(candidates, body[first], shape, options)

    # No line of words fits the table. Flawed rows are taken in, so that they are reported and never lost.
    while first and _could_be_data(body[first - 1], shape, options):
        first -= 1
    row, below = body[first], body[first + 1 :]
    if options.header is False:
        return Top(row.line)
    if comments := _commented_header(rows, row, shape):
        return _named(comments[0], None, shape)
    if options.header or _names_with_years(row, below, shape):
        return _named(row, below[0] if below and _are_units(below[0], shape, options) else None, shape)
    if first and len(entries := list(filter(None, body[first - 1].cells))) > 1:
        raise TableError(
            f"Line {body[first - 1].line} has {len(entries)} entries "
            f"but the rows below have {len(shape.used)}. "
            "If it is a title, give header=False. If it is the header, change the file so that each column "
            "has one name, and look for unquoted commas in the numbers."
        )
    if _may_be_names(row, below, shape):
        raise TableError(
            f"Line {row.line} may be column names or data. Give header=True for names, "
            f"or header=False for data. {options.or_skip(row.line)}"
        )
    return Top(row.line)


def is_comment(row: Row, shape: Shape) -> bool:
    """A line that starts with # or //, unless that may be a label, as in `#1`, or a mark, as in `#N/A`."""
    first = row.cells[0]
    if not COMMENT.match(first) or shape.marks.blank(first):
        return False
    return 0 in shape.numeric or " " in first or not shape.is_data(row.cells)


def _commented_header(rows: list[Row], below: Row, shape: Shape) -> list[Row]:
    """numpy writes its header as a comment. This finds one that stands just above the row `below`."""
    nearest = [row for row in rows if row.line < below.line][-1:]
    return [row for row in nearest if is_comment(row, shape) and _could_name(row, shape)]


def _names_in(row: Row, shape: Shape) -> list[str]:
    names = [re.sub(r"^(#|//)\s*(?=.)", "", row.cells[0]), *row.cells[1:]]
    if shape.sep == " " and len(names) > shape.width:  # "time (s)" is one name
        names = [name.replace("\0", " ") for name in re.split(r"\0(?![(\[])", "\0".join(names))]
    if len(names) == shape.width + 1 and names[0].endswith(":"):  # as in "Data:  y  x"
        return names[1:]
    return names


def _could_name(row: Row, shape: Shape) -> bool:
    """Words, one to a column."""
    names = _names_in(row, shape)
    if (
        len(names) <= shape.used[-1]
        or any(names[shape.width :])
        or any(map(like_number, shape.entries(names)))
    ):
        return False
    said = [i for i in shape.used if names[i]]
    enough = len(said) >= max(len(shape.used) / 2, min(len(shape.used), 2)) or said == shape.used[1:]
    return enough and not STAMP.match(row.label) and not all(map(shape.marks.blank, shape.entries(names)))


def _could_be_data(row: Row, shape: Shape, options: Options) -> bool:
    entries = shape.entries(row.cells)
    if shape.has_width(row.cells):
        if options.header is False and _could_name(row, shape):
            return True
        marked = any(entries) and all(map(shape.marks.blank, entries))
        return marked or bool(STAMP.match(row.label) and any(entries)) or any(map(like_number, entries))
    numbers = sum(map(is_number, row.cells))
    return 2 * numbers >= len(row.cells) and (is_number(row.label) or 0 not in shape.numeric)


def _are_units(row: Row, shape: Shape, options: Options) -> bool:
    if options.units is not None:
        return options.units
    said = list(filter(None, row.cells))
    if any(map(like_number, said)):
        return False
    if all(UNIT_CELL.fullmatch(cell.removeprefix("1/")) for cell in said):
        return shape.has_width(row.cells) or (shape.sep == "\t" and len(row.cells) < shape.width)
    return 2 * sum(cell[0] in "([" for cell in said) >= len(said)


def _choose_header(candidates: list[Row], data: Row, shape: Shape, options: Options) -> Top:
    """The lowest line of words is the header, unless it may be the units or a flawed row of the one above."""
    lower = candidates[-1]
    if len(candidates) == 1:
        return _named(lower, None, shape)
    upper = candidates[-2]
    if _are_units(lower, shape, options):
        return _named(upper, lower, shape)
    if lower.line - upper.line > data.line - lower.line or upper.cells == lower.cells:
        return _named(lower, None, shape)  # the upper one is set apart, as a title is
    entries = shape.entries(lower.cells)
    others = [cell for cell in entries if cell and not UNIT_CELL.fullmatch(cell)]
    symbols = all(len(cell) == 1 for cell in others)  # V beside I is a quantity, not volts
    some_units = options.units is None and 2 * len(others) <= len(entries) and not (others and symbols)
    if shape.are_names(lower.cells) and not some_units:
        return _named(lower, None, shape)
    if any(cell in (options.missing or []) for cell in entries) or lower.among(options.keep):
        return _choose_header(candidates[:-1], lower, shape, options)
    raise TableError(
        f"Line {lower.line} has words where the rows below have numbers, and so has line {upper.line}. "
        f"If line {lower.line} is the header, give {options.plus('skip', upper.line)}. "
        f"If it holds units, give units=True. "
        f"If it is data with a gap, give {options.plus('missing', *others[:1])}. "
        + options.or_skip(lower.line)
    )


def _named(header: Row, units: Row | None, shape: Shape) -> Top:
    top = Top(header.line + 1, _names_in(header, shape), repeats=[header.cells])
    if units:
        _add_units(top, units)
    return top


def _add_units(top: Top, row: Row) -> None:
    top.start = row.line + 1
    top.units = [cell.strip("()[]- ") for cell in row.cells]
    top.repeats.append(row.cells)


def read_top(rows: list[Row], shape: Shape, options: Options) -> Top:
    top = _find_top(rows, shape, options)
    following = next((row for row in rows if row.line >= top.start), None)
    # A units row may be too sparse to pass for a header, as in ",,mm" or "-,-".
    if top.names and not top.units and following and _are_units(following, shape, options):
        labelled = any(cell.strip("-") for i, cell in enumerate(following.cells) if i not in shape.numeric)
        if options.units or not labelled:
            _add_units(top, following)
    return top


def _names_with_years(row: Row, below: list[Row], shape: Shape) -> bool:
    """As in `land,2015,since`: words, and years above columns that hold none."""
    numbered = [i for i in shape.numeric if i < len(row.cells) and like_number(row.cells[i])]
    if not numbered or all(map(shape.marks.fits, shape.entries(row.cells))):
        return False
    under = [other.cells[i] for other in below[:5] for i in numbered if i < len(other.cells)]
    return all(YEAR.fullmatch(row.cells[i]) for i in numbered) and not any(map(YEAR.fullmatch, under))


def _may_be_names(row: Row, below: list[Row], shape: Shape) -> bool:
    """Whether a first row with numbers in it could be a header, such as `sample,400,450`."""
    if not shape.has_width(row.cells) or STAMP.match(row.label):
        return False
    if not shape.is_data(row.cells):
        return True
    numbers = list(filter(is_number, shape.entries(row.cells)))
    under = [cell for other in below[:5] for cell in shape.entries(other.cells) if is_number(cell)]
    values, units = zip(*(next(iter(readings(cell).values())) for cell in numbers), strict=True)
    if any(units) and not any(unit for cell in under for _, unit in readings(cell).values()):
        return True
    whole = all(cell.isdecimal() for cell in numbers)
    rising = len(values) > 1 and list(values) == sorted(set(values))
    corner = row.cells[shape.used[0]]
    if not is_number(corner) and not any(other.label == corner for other in below):
        return whole or rising
    if numbers[:3] == ["0", "1", "2"] or all(map(YEAR.fullmatch, numbers)):
        return not all(map(YEAR.fullmatch, under[: len(numbers)])) and under[:3] != ["0", "1", "2"]
    return whole and rising and values[0] > 1 and not any(cell.isdecimal() for cell in under[: len(numbers)])
