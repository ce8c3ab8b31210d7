"""Sort the lines: the header, the units, data, or no part of the table. A line in doubt is asked about."""

import re
from math import isclose

import numpy as np
import pandas as pd

from ...arguments import Array
from .layout import COMMENT, Layout, Row
from .values import UNIT, like_number, readings

YEAR = re.compile(r"(19|20)\d\d")
UNIT_WORDS = r"volts?|amp(ere)?s?|ohms?|seconds?|minutes?|hours?|met(re|er)s?|grams?|counts?|a\.?u\.?|rpm|dB"
UNIT_CELL = re.compile(rf"[(\[].*[)\]]|-+|(1/)?({UNIT})|(?i:{UNIT_WORDS})|[mµμun]?[MCFT]")
TOTALS = (
    r"grand total|subtotal|totals?|sum|me(?:di)?an|av(?:erage|g)|variance|rows"
    r"|st(?:d|andard)?\.? ?(?:deviation|dev|error)|std"
)
OTHER_STATISTICS = r"s\.?d|sem?|rsd|m(?:in|ax)(?:imum)?|count"  # also states, settings and names
STATISTIC = re.compile(rf"(?i)({TOTALS}|{OTHER_STATISTICS})([.:= ]*| values?| ?\(.*)")
# How the statistics that can be checked start, under pandas' names. A real row often ties with min or max.
CHECKABLE = re.compile(
    r"(?i)(?P<sum>.*total|sum)|(?P<mean>mean|av)|(?P<median>median)|(?P<var>var)|(?P<count>rows)"
    r"|(?P<sem>se|.*error)|(?P<std>s)"
)
SAME = 1e-6  # a real row may well be near a statistic, so a rounded one is asked about
# How a line that is no row may start, in lower case: with padding alone, a sign, or a whole word.
NO_ROW = rf"(?!-?\d)(?:(?<!\n)(?=\n)|[#=_`]|//|[-+]-|{TOTALS}|{OTHER_STATISTICS})(?!(?<=[a-z])[a-z])"
PADDING = r'[ \t",;|]*+'  # the + keeps it from being tried again at each shorter length


def find_heading(layout: Layout) -> tuple[list[Row], int]:
    """The header and the units row, if there are any, and the first line that is below them."""
    options = layout.options
    rows = layout.rows(options.lines)
    above = []
    while not (first := next(rows)).is_data:
        above.append(first)
    plain = [row for row in above if not row.is_comment]
    named = list(filter(_could_name, plain))
    higher = above[: above.index(named[0])] if named else above
    named[:0] = filter(_could_name, higher[-1:])  # numpy writes its header as a comment

    if named and options.header is not False:
        header = _choose_header(named, first)
    else:
        header, below = first, next(rows, first)
        while plain and _could_be_data(plain[-1]):  # taken in, so that it is reported and never lost
            header, below = plain.pop(), header
        if not (_is_header(header, below, plain) if options.header is None else options.header):
            return [], header.line
    lower = (row for row in layout.rows(range(header.line + 1, options.lines.stop)) if not row.is_comment)
    after = next(lower, header)
    is_labelled = layout.has_labels and after[0].strip("-") and not _could_name(after)
    if after != header and _are_units(after) and (options.units or not is_labelled):
        return [header, after], after.line + 1
    return [header], header.line + 1


def names_in(row: Row) -> list[str]:
    names = re.sub(r"^(#|//)(?=.)", "", "\n".join(row))
    if row.layout.sep == " " and len(row) > row.layout.width:  # "time (s)" is one name
        names = re.sub(r"\n(?=[(\[])", " ", names)
    return names.split("\n")


def _could_name(row: Row) -> bool:
    """Words, one to a column."""
    names, used = names_in(row), row.layout.used
    if not row.words or len(names) <= used[-1] or any(names[row.layout.width :]) or like_number(names[0]):
        return False
    said = [i for i in used if names[i]]
    return len(said) >= max(len(used) / 2, 2) or said in (used, used[1:])


def _are_units(row: Row) -> bool:
    units = row.layout.options.units
    if units is not None:
        return units
    in_brackets = 2 * sum(cell[0] in "([" for cell in row.filled) >= len(row.filled)
    return (in_brackets or all(map(UNIT_CELL.fullmatch, row.filled))) and not any(map(like_number, row))


def _choose_header(named: list[Row], data: Row) -> Row:
    """Of two lines of words, the lower may be the header, the units or a flawed row."""
    layout = data.layout
    options = layout.options
    *_, upper, lower = named[0], *named  # a single line counts as both
    if upper == lower:
        return lower
    is_title_above = Row(layout, data.line - 1).filled and not Row(layout, lower.line - 1).filled
    # Any title has a header's shape if it is spaced as prose is. And V or L may name a quantity.
    as_prose = f"{layout.sep.strip()} ".join(upper)
    may_be_title = as_prose in options.file.line(upper.line) and lower.label[0].isalpha()
    if _are_units(lower):
        if options.units or not (is_title_above or may_be_title):
            return upper
    elif upper.is_comment or is_title_above or options.units is False:
        return lower
    raise options.doubt(
        lower.line,
        f"has words where the rows below have numbers, and so has line {upper.line}. "
        f"If it is the header, give {options.plus('skip', *(row.line for row in named[:-1]))}. "
        "If it holds units, give units=True. "
        f"If it is data with gaps, give {options.plus('missing', *sorted(lower.words))}.",
    )


def _could_be_data(row: Row) -> bool:
    if like_number(row.label) or (row.layout.has_labels and any(map(readings, row))):
        return True
    return row.fits and (any(row[1:]) or row.layout.width == 1)


def _is_header(row: Row, below: Row, titles: list[Row]) -> bool:
    """Is a first row with numbers in it the header? If that is in doubt, ask."""
    pairs = [(cell, under) for cell, under in zip(row, below, strict=False) if like_number(cell)]
    are_years = pairs and all(YEAR.fullmatch(cell) and not YEAR.fullmatch(under) for cell, under in pairs)
    if are_years and not row.is_data:  # as in `land,2015,since`
        return True
    if titles and (len(titles[-1].filled) > 1 or _marks_in(titles[-1]) == _marks_in(row) != []):
        raise ValueError(
            f"Line {titles[-1].line} doesn't have one entry for each column of the rows below. "
            "If it is a title, give header=False. If it is the header, change the file so that each "
            "column has one name, each gap is marked with NA, and no numbers hold unquoted commas."
        )
    corner = "".join(row[: row.layout.used[0] + 1])
    if not row.fits or (like_number(corner) and not readings(corner)):  # a slip, or a date
        return False
    # Names that are numbers, such as wavelengths, follow a word, or are whole above numbers that are not.
    follow_a_word = not readings(corner) and row.label != below.label
    are_whole = len(set(row)) > 1 and all(top.isdecimal() and not under.isdecimal() for top, under in pairs)
    if follow_a_word or are_whole or are_years or row[:3] == ["0", "1", "2"] or not row.is_data:
        raise row.layout.options.doubt(
            row.line, "may be column names or data. Give header=True or header=False."
        )
    return False


def _marks_in(row: Row) -> list[str]:
    """The separators that are left in its text. If a title has the row's own, they may be the right ones."""
    return re.findall("[,;|]", "".join(cell for cell in row if not readings(cell)))


def find_data(layout: Layout, heading: list[Row], start: int, is_ragged: Array) -> Array:
    """For each line of the text, whether it is data."""
    options = layout.options
    upwards = layout.rows(reversed(options.lines))
    last = next((row.line for row in upwards if row.is_data and not STATISTIC.fullmatch(row.label)), 0)
    is_data = ~options.file.is_empty
    is_data[:start] = is_data[options.lines.stop :] = False
    is_suspect = is_ragged.copy()
    is_suspect[_with_odd_starts(layout, heading)] = is_suspect[last + 1 :] = True
    suspects = np.flatnonzero(is_data & is_suspect)
    is_data[suspects] = False
    for row in layout.rows(suspects.tolist()):
        is_kept = row.among(options.keep)
        if is_kept or not _is_left_out(row, heading, last):
            is_data[row.line] = True
            if row.is_too_long or not (is_kept or row.fits):
                raise options.doubt(
                    row.line,
                    f"doesn't fit: it has {len(row)} entries, and the table has {layout.width}. "
                    "Remove any stray separator, and mark each gap with NA. If it only stops short, "
                    f"give {options.plus('keep', row.line)}, or keep=range(first, last + 1) for many.",
                )
    if not (is_data.any() or layout.summaries):
        raise ValueError("The file has no rows of numbers below its header.")
    return is_data


def doubt_summaries(layout: Layout, numbers: pd.DataFrame, names: list[str]) -> None:
    """`STD` may be a standard, and `Sum` a season. Only its numbers can show that a row is a summary."""
    for row in layout.summaries:
        method = (found := CHECKABLE.match(row.label)) and found.lastgroup
        matches = [
            any(isclose(value, numbers[name].agg(method), rel_tol=SAME) for value, _ in ways.values())
            for name, ways in zip(names, map(readings, row), strict=False)
            if method and ways and name in numbers
        ]
        if not (matches and all(matches) and row.line > numbers.index.max()):
            raise ValueError(
                f"Line {row.line} starts with {row.label!r}, so it may sum up other rows. "
                f"If it does, give {layout.options.plus('skip', row.label)}. "
                f"If it is a measurement, give {layout.options.plus('keep', row.label)}."
            )


def _with_odd_starts(layout: Layout, heading: list[Row]) -> list[int]:
    """The lines that need a closer look for how they start, or because the caller has named them."""
    options = layout.options
    named = [r"[^\w]+".join(map(re.escape, row.filled)) for row in heading]
    named += [re.escape(label) for label in options.skip if isinstance(label, str)]
    starts = "|".join([NO_ROW, *named])
    content, flags = options.file.content, re.IGNORECASE
    if layout.has_labels:  # every line starts with a word, and lower case is twice as quick to match
        content, flags = content.lower(), re.NOFLAG
    found = re.finditer(rf"\n{PADDING}(?:{starts})".encode().lower(), content, flags)
    places = [each.start() + 1 for each in found]
    skipped = [line for line in options.skip if not isinstance(line, str) and line in options.lines]
    return [*options.file.ends.searchsorted(places, "right"), *skipped]


def _is_left_out(row: Row, heading: list[Row], last: int) -> bool:
    """Whether a line is a repeated header, a comment, a summary or a footer. If that is in doubt, ask."""
    layout = row.layout
    options = layout.options
    if row in heading:
        if all(map(readings, row.filled)):  # a header such as 0,1 may equal a row
            raise options.doubt(
                row.line, f"repeats the header. If it is a row, give {options.plus('keep', row.label)}."
            )
        return True
    is_below = row.line > last
    is_apart = row.line > last + 1
    is_misplaced = row.index(row.label) in layout.numeric  # a word can't be data there
    if row.is_comment or (is_misplaced and re.match(r"#\d", row.label)):
        return True
    is_statistic = STATISTIC.fullmatch(row.label)
    if is_below and not is_statistic and _is_footer(row, is_apart):
        return True
    if is_statistic or re.match(rf"(?i)({TOTALS})\b", row.label):
        layout.summaries.append(row)
        return True
    is_note = layout.has_labels and not any(row[1:]) and (is_apart or (is_below and " " in row.label))
    if is_note or re.match(COMMENT, row[0]):
        raise options.doubt(
            row.line, f"may be a note or a row. If it is a row, give {options.plus('keep', row.line)}."
        )
    return False


def _is_footer(row: Row, is_apart: bool) -> bool:
    """Whether a line below the last good row is plainly no row of the table."""
    layout = row.layout
    numbers = sum(map(like_number, row))
    is_sentence = layout.sep == " " and len(row) - numbers > 2
    is_prose = is_sentence or bool(re.search(r"[^\W\d] \w|:", row.label))
    if like_number(row.label) or (numbers and not is_apart):
        return False
    if not row.fits:  # where there is text, a lone word may be what is left of a row
        return is_prose or (not numbers and (is_apart or layout.used == layout.numeric))
    is_alone = is_apart and not any(row[1:])
    return is_prose and (not layout.has_labels or is_alone)
