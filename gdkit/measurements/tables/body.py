"""Account for the lines below the header: each is data, plainly not data, or asked about."""

import re
from itertools import pairwise

from .cells import is_number, like_number
from .rows import Options, Row, TableError
from .shape import COMMENT, Shape
from .top import Top, is_comment

TOTALS = ["total", "totals", "subtotal", "grand total", "sum", "mean", "average", "avg", "median", "variance"]
TOTALS += ["std", "stdev", "stddev", "st dev", "st. dev", "std dev", "std. dev", "standard deviation"]
TOTALS += ["standard error", "std error", "rows"]
SPREADS = ["sd", "s.d", "se", "sem", "rsd"]  # also a state, a country, an element: never dropped unasked
EXTREMES = ["min", "max", "minimum", "maximum", "count"]  # also names and settings
STATISTICS = TOTALS + SPREADS + EXTREMES
_LONGEST_FIRST = sorted(STATISTICS, key=len, reverse=True)
STATISTIC = re.compile(
    rf"(?i)({'|'.join(map(re.escape, _LONGEST_FIRST))})\b(?:[.:= ]*$| values?$| ?\(.*|(.+))"
)
MOST_LISTED = 20  # lines named in one piece of advice


def data_rows(rows: list[Row], last_plain: int, top: Top, shape: Shape, options: Options) -> list[Row]:
    """The data among `rows`. The rows that pandas reads lie between them, down to line `last_plain`."""
    rows = [row for row in rows if row.line >= top.start and row.cells not in top.repeats]
    rows = [row for row in rows if not is_comment(row, shape) or _kept_comment(row, shape, options)]
    words = {row.line: word for row in rows if (word := _statistic(row, options))}
    certain = (row.line for row in reversed(rows) if row.line not in words and shape.is_data(row.cells))
    last = max(next(certain, 0), last_plain)
    opening = [row.line for row in rows[:5] if row.line <= last]
    spacing = min((lower - upper for upper, lower in pairwise(opening)), default=1)  # 2 if double-spaced
    totalled = any(word in TOTALS for line, word in words.items() if line > last)
    data: list[Row] = []
    for row in rows:
        word = words.get(row.line, "")
        if word and _is_summary(
            row, word, totalled and row.line > last, bool(last_plain), data, shape, options
        ):
            continue
        if row.line > last and not word and not row.among(options.keep):
            if _is_footer(row, row.line - last > spacing, shape, options):
                continue
            last = row.line
        data.append(row)
    for row in data:
        _check(row, data, shape, options)
    if not data and not last_plain:
        raise TableError("The file has no rows of numbers below its header.")
    return [Row(row.line, row.cells + [""] * (shape.width - len(row.cells))) for row in data]


def _kept_comment(row: Row, shape: Shape, options: Options) -> bool:
    return row.among(options.keep) and shape.is_data(row.cells)


def _statistic(row: Row, options: Options) -> str:
    """The statistic that a row's label names; "?" if the label only starts with one, as "Total lead" does."""
    found = STATISTIC.match(row.label)
    if not found or row.among(options.keep):
        return ""
    word = found[1].lower()
    if found[2]:
        return "?" if word in TOTALS else ""
    return word


def _is_summary(
    row: Row, word: str, under_table: bool, long: bool, above: list[Row], shape: Shape, options: Options
) -> bool:
    if under_table and word != "?":
        return True
    if row.cells.index(row.label) in shape.numeric:  # a word can't be data there, but "max" may be a slip
        return word not in EXTREMES
    entries = shape.entries(row.cells)
    if not any(map(like_number, row.cells)) and not shape.has_width(row.cells):
        return True
    if word in EXTREMES and word != "count" and not long:
        # The least or greatest of the rows above would repeat one of their numbers.
        seen = {_digits(cell) for other in above for cell in shape.entries(other.cells)}
        if not any(_digits(cell) in seen for cell in entries if is_number(cell)):
            return False
    raise TableError(
        f"Line {row.line} starts with {row.label!r}, so it may sum up other rows. If it does, give "
        f"{options.plus('skip', row.label)}. If it is a measurement, give {options.plus('keep', row.label)}."
    )


def _digits(number: str) -> str:
    """The same for 4, 4.0 and 4,00."""
    return re.sub(r"\D", "", number).strip("0")


def _is_footer(row: Row, set_apart: bool, shape: Shape, options: Options) -> bool:
    """Whether a line below the last good row is plainly no row of the table."""
    if is_number(row.label):
        return False
    entries = shape.entries(row.cells)
    labelled = len(shape.used) > len(shape.numeric)
    prose = bool(re.search(r"[^\W\d] \w|:", row.label)) and not like_number(row.label)
    if not shape.has_width(row.cells):
        cut_short = labelled and row.label.count(" ") < 2 and ":" not in row.label
        pieces = [piece for cell in row.cells for piece in cell.split(shape.sep)]  # in case it is quoted
        numbers = sum(map(like_number, pieces))
        words = len(list(filter(None, pieces))) - numbers
        if numbers >= len(shape.numeric) and words <= len(shape.used) - len(shape.numeric):
            return False  # it has all of a row's contents
        return set_apart or not (cut_short or numbers > 0)
    if list(filter(None, row.cells)) == [row.label] and (prose or set_apart):
        if labelled and not (set_apart and prose):  # a note that a spreadsheet padded out, or a row of gaps
            raise TableError(
                f"Line {row.line} may be a note, or a row with no numbers. If it is a row, give "
                f"{options.plus('keep', row.line)}. {options.or_skip(row.line)}"
            )
        return not like_number(row.label) and not shape.marks.blank(row.label)
    # It has the table's shape, so a blank line above it settles nothing. Only prose is plainly no row.
    sentence = shape.sep == " " and len(row.cells) > 2 and not any(map(like_number, row.cells))
    if set_apart and (sentence or (prose and 0 in shape.numeric)):
        return True
    if any(like_number(cell) or shape.marks.blank(cell) for cell in entries):
        return False
    return prose and (set_apart or shape.are_names(row.cells))


def _check(row: Row, data: list[Row], shape: Shape, options: Options) -> None:
    first = row.cells[0]
    commented = COMMENT.match(first) and not re.fullmatch(r"#\d+", first) and not shape.marks.blank(first)
    if commented and not row.among(options.keep):
        raise TableError(
            f"Line {row.line} starts like a comment, but has the shape of a row. If it is data, give "
            f"{options.plus('keep', row.line)}. {options.or_skip(row.line)}"
        )
    short = len(row.cells) < shape.width
    if shape.has_width(row.cells) or (short and row.among(options.keep)):
        return
    advice = "Correct it in the file: look for a stray separator."
    if short:
        lines = [
            other.line
            for other in data
            if len(other.cells) < shape.width and not shape.has_width(other.cells)
        ]
        lines = [line for line in lines if line not in options.keep]
        keep = options.plus("keep", *lines)
        if len(lines) > MOST_LISTED:
            keep = f"keep={options.keep!r} + list(range({lines[0]}, {lines[-1] + 1}))"
        advice = (
            f"Mark each gap in the file (with NA, say) or, if only the last entries are missing, give {keep}."
        )
    raise TableError(
        f"Line {row.line} doesn't fit: it has {len(row.cells)} entries, and the table has {shape.width}. "
        f"{advice} {options.or_skip(row.line)} To read one table of several, give lines=(first, last)."
    )
