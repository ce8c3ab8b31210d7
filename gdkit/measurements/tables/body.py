"""Account for the lines below the header: each is data, plainly not data, or asked about."""

import re

from .cells import is_number, like_number
from .rows import Options, Row, TableError
from .shape import COMMENT, Shape
from .top import Top, is_comment

TOTALS = ["total", "totals", "subtotal", "grand total", "sum", "mean", "average", "avg", "median", "variance"]
TOTALS += ["std", "stdev", "stddev", "st dev", "st. dev", "std dev", "std. dev", "standard deviation"]
TOTALS += ["standard error", "std error"]
SPREADS = ["sd", "s.d", "se", "sem", "rsd"]  # also a state, a country, an element: never dropped unasked
EXTREMES = ["min", "max", "minimum", "maximum", "count"]  # also names and settings
STATISTICS = TOTALS + SPREADS + EXTREMES
_LONGEST_FIRST = sorted(STATISTICS, key=len, reverse=True)
STATISTIC = re.compile(
    rf"(?i)({'|'.join(map(re.escape, _LONGEST_FIRST))})\b(?:[.:= ]*$| values?$| ?\(.*|(.+))"
)
MOST_LISTED = 20  # lines named in one piece of advice


def data_rows(rows: list[Row], last_plain: int, top: Top, shape: Shape, options: Options) -> list[Row]:
    """The data among `rows`. Plain rows of data, read elsewhere, lie between them down to line `last_plain`."""
    rows = [row for row in rows if row.line >= top.start and row.cells not in top.repeats]
    rows = [row for row in rows if not is_comment(row, shape) or _kept_comment(row, shape, options)]
    words = {row.line: word for row in rows if (word := _statistic(row, options))}
    certain = (row.line for row in reversed(rows) if row.line not in words and shape.is_data(row.cells))
    last = max(next(certain, 0), last_plain)
    spacing = rows[1].line - rows[0].line if len(rows) > 1 and rows[1].line <= last else 1
    totalled = any(word in TOTALS for line, word in words.items() if line > last)
    data = []
    for row in rows:
        word = words.get(row.line)
        if word and _is_summary(
            row, word, totalled and row.line > last, bool(last_plain), data, shape, options
        ):
            continue
        if row.line > last and not word and not row.among(options.keep):
            if _is_footer(row, row.line - last > spacing, shape):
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


def _is_footer(row: Row, set_apart: bool, shape: Shape) -> bool:
    """Whether a line below the last good row is plainly no row of the table."""
    entries = shape.entries(row.cells)
    if is_number(row.label):
        return False
    if not shape.has_width(row.cells):
        lone_label = 0 not in shape.numeric and (" " not in row.label or like_number(row.label))
        return set_apart or not (lone_label or any(map(like_number, row.cells)))
    if not any(entries):  # a note, padded out by a spreadsheet
        return set_apart or len(list(filter(None, row.cells))) == 1 and " " in row.label
    if set_apart and 0 in shape.numeric and not like_number(row.cells[0]):
        return not shape.marks.blank(row.cells[0])
    if set_apart and not any(like_number(cell) or shape.marks.blank(cell) for cell in entries):
        return " " in row.label or ":" in row.label or shape.are_names(row.cells)
    if shape.width == 1:
        return " " in row.label and not like_number(row.label)
    only_label = not any(row.cells[1:]) and " " in row.label and not like_number(row.label)
    return only_label or shape.are_names(row.cells)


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
