"""Find a table's layout: what parts the cells, which columns hold numbers, and what they are called."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from statistics import mode

from .files import MAX_COLUMNS, TOO_WIDE, Text
from .values import GAP, UNIT, Options, like_number, readings

ALIGNED = "  "  # runs of two spaces or more, where entries hold single spaces
ONE_COLUMN = "\x1f"
SEPARATORS = ["\t", ";", "|", ",", ALIGNED, " ", ONE_COLUMN]  # the likelier first
COMMENT = re.compile(r"^(#|//)\s*")
RULE = r"[-=_+ ]{4,}|```\w*"  # a ruled line
YEAR = re.compile(r"(19|20)\d\d")
UNIT_WORDS = (
    r"(?i:volts?|amp(ere)?s?|ohms?|seconds?|minutes?|hours?|met(re|er)s?|grams?|counts?|a\.?u\.?|rpm|dB)"
)
UNIT_CELL = re.compile(rf"[(\[].*[)\]]|-+|(1/)?({UNIT})|{UNIT_WORDS}|[mµμun]?[MCFT]")
SAMPLE = 60  # lines from the top, and as many again from all through the file
NO_ROWS = "The file has no rows of numbers below its header."


class Row(list[str]):
    """The cells of one line."""

    def __init__(self, text: Text, line: int, sep: str) -> None:
        self.written = written = text.line(line)
        if sep == ALIGNED:
            written, sep = re.sub(r"\s{2,}", "\t", written.strip()), "\t"
        elif sep == " ":
            written = re.sub(r"^#\s+", "#", written.replace("\t", " ").strip())
        try:
            self.extend(map(str.strip, next(csv.reader([written], delimiter=sep, skipinitialspace=True))))
        except csv.Error:
            raise ValueError(f"Line {line} is too long to read. Look for an unclosed quote.") from None
        self.line = line
        self.filled = list(filter(None, self))
        self.label = next(iter(self.filled), "")

    def among(self, chosen: list[int | str]) -> bool:
        return self.line in chosen or self.label in chosen


class Layout:
    """How a sample of the lines looks with one separator."""

    def __init__(self, text: Text, lines: range, sep: str, options: Options) -> None:
        self.text = text
        self.lines = lines
        self.sep = sep
        self.options = options
        self.is_spaced = sep in (" ", ALIGNED)
        sample = list(self.rows([*lines[:SAMPLE], *lines[SAMPLE :: len(lines) // SAMPLE + 1]]))
        rows = [row for row in sample if any(map(readings, row))]
        rows = [row for row in rows if not COMMENT.match(row[0])] or rows
        # In a tie, the lower rows are the likelier data.
        self.width = mode(map(len, reversed(rows))) if rows else 0
        if self.width > MAX_COLUMNS:
            raise ValueError(TOO_WIDE)
        columns = list(zip(*(row for row in rows if len(row) == self.width), strict=True))
        self.numeric = [i for i, column in enumerate(columns) if options.mostly_numbers(column)]
        self.used = [i for i, column in enumerate(columns) if any(column)]
        self.has_labels = 0 not in self.numeric
        self.data = list(filter(self.is_data, rows))
        above = sample[: sample.index(self.data[0])] if self.data else []
        # A line just above the data that is as wide as a row: most likely the header.
        self.words = next((row for row in above[:-3:-1] if len(row) == self.width > 1), None)

    def rows(self, lines: Iterable[int]) -> Iterator[Row]:
        """Those that hold more than a ruled line, and that the caller hasn't left out."""
        for line in lines:
            row = Row(self.text, line, self.sep)
            is_rule = re.fullmatch(RULE, "".join(row)) and set(row.filled) != {"-"}
            if row.filled and not is_rule and not row.among(self.options.skip):
                yield row

    def entries(self, row: list[str]) -> list[str]:
        """What stands in the number columns, but for gaps."""
        return [row[i] for i in self.numeric if i < len(row) and not self.options.is_gap(row[i])]

    def has_width(self, row: Row) -> bool:
        return len(row) >= self.width and not any(row[self.width :])

    def is_data(self, row: Row) -> bool:
        entries = self.entries(row)
        return bool(entries) and self.has_width(row) and all(map(readings, entries))

    def is_comment(self, row: Row) -> bool:
        """A line that starts with # or //, unless that may be a label, as in `#1`, or a gap, as in `#N/A`."""
        first = row[0]
        is_label = self.has_labels and " " not in first and self.is_data(row)
        return bool(COMMENT.match(first)) and not GAP.fullmatch(first) and not is_label

    def has_words(self, row: list[str], fewest: int) -> bool:
        """Different words where numbers belong, and no number. No slip in a row makes two of them."""
        entries = set(self.entries(row))
        return len(entries) >= fewest and not any(map(like_number, entries))

    def names_in(self, row: Row) -> list[str]:
        names = [COMMENT.sub("", row[0]) or row[0], *row[1:]]
        if self.sep == " " and len(names) > self.width:  # "time (s)" is one name
            return re.split(r" (?![(\[])", " ".join(names))
        return names

    def heading(self) -> tuple[list[Row], int]:
        """The header and the units row, if there are any, and the first line that is below them."""
        options = self.options
        rows = self.rows(self.lines)
        above: list[Row] = []
        for first in rows:
            if self.is_data(first) and not self.is_comment(first):
                break
            above.append(first)
        else:
            raise ValueError(NO_ROWS)
        plain = list(filterfalse(self.is_comment, above))
        named = list(filter(self._could_name, plain))
        if all(map(self._are_units, named)):  # numpy writes its header as a comment
            higher = above[: above.index(named[0])] if named else above
            named[:0] = filter(self._could_name, higher[-1:])

        if named and options.header is not False:
            header = self._choose_header(named, first)
        else:
            below = next(rows, first)
            while plain and self._could_be_data(plain[-1]):  # taken in, so that it is reported and never lost
                first, below = plain.pop(), first
            if not (options.header or (options.header is None and self._is_header(first, below, plain))):
                return [], first.line
            header = first
        lower = self.rows(range(header.line + 1, self.lines.stop))
        after = next(filterfalse(self.is_comment, lower), header)
        is_labelled = self.has_labels and after[0].strip("-") and not self._could_name(after)
        if after != header and self._are_units(after) and (options.units or not is_labelled):
            return [header, after], after.line + 1
        return [header], header.line + 1

    def _could_name(self, row: Row) -> bool:
        """Words, one to a column."""
        names, used = self.names_in(row), self.used
        if len(names) <= used[-1] or any(names[self.width :]) or like_number(row.label):
            return False
        said = [i for i in used if names[i]]
        is_full = len(said) >= max(len(used) / 2, 2) or said in (used, used[1:])
        return is_full and self.has_words(names, fewest=1)

    def _are_units(self, row: Row) -> bool:
        if self.options.units is not None:
            return self.options.units
        in_brackets = 2 * sum(cell[0] in "([" for cell in row.filled) >= len(row.filled)
        return (in_brackets or all(map(UNIT_CELL.fullmatch, row.filled))) and not any(map(like_number, row))

    def _choose_header(self, named: list[Row], data: Row) -> Row:
        """The lowest line of words is the header, unless it may be the units or a flawed row."""
        *_, upper, lower = named[0], *named  # a single line counts as both
        if upper == lower:
            return lower
        if self._are_units(lower):
            return upper
        entries = self.entries(lower)
        are_symbols = set(map(len, entries)) == {1}  # V beside I is a quantity, not volts
        may_be_units = (
            self.options.units is None and any(map(UNIT_CELL.fullmatch, entries)) and not are_symbols
        )
        is_title_above = lower.line - upper.line > data.line - lower.line
        if is_title_above or (self.has_words(lower, fewest=2) and not may_be_units):
            return lower
        raise self.options.doubt(
            lower.line,
            f"has words where the rows below have numbers, and so has line {upper.line}. "
            f"If it is the header, give {self.options.plus('skip', upper.line)}. If it holds units, give "
            f"units=True. If it is data with a gap, give {self.options.plus('missing', *entries[:1])}.",
        )

    def _could_be_data(self, row: Row) -> bool:
        if like_number(row.label) or (self.has_labels and any(map(readings, row))):
            return True
        return self.has_width(row) and (any(row[1:]) or self.width == 1)

    def _is_header(self, row: Row, below: Row, titles: list[Row]) -> bool:
        """Is a first row with numbers in it the header? If that is in doubt, ask."""
        pairs = [(cell, under) for cell, under in zip(row, below) if like_number(cell)]
        are_years = pairs and all(YEAR.fullmatch(cell) and not YEAR.fullmatch(under) for cell, under in pairs)
        if are_years and not self.is_data(row):  # as in `land,2015,since`
            return True
        if titles and len(titles[-1].filled) > 1:
            raise ValueError(
                f"Line {titles[-1].line} doesn't have one entry for each column of the rows below. "
                "If it is a title, give header=False. If it is the header, change the file so that each "
                "column has one name, each gap is marked with NA, and no numbers hold unquoted commas."
            )
        corner = "".join(row[: self.used[0] + 1])
        if not self.has_width(row) or (like_number(corner) and not readings(corner)):  # a slip, or a date
            return False
        # Names that are numbers, such as wavelengths, follow a word, or are whole above numbers that are not.
        follow_a_word = not readings(corner) and row.label != below.label
        are_whole = len(set(row)) > 1 and all(
            top.isdecimal() and not under.isdecimal() for top, under in pairs
        )
        if follow_a_word or are_whole or are_years or row[:3] == ["0", "1", "2"] or not self.is_data(row):
            raise self.options.doubt(
                row.line, "may be column names or data. Give header=True or header=False."
            )
        return False


def find_layout(text: Text, lines: range, sep: str | None, options: Options) -> Layout:
    layouts = [Layout(text, lines, each, options) for each in ([sep] if sep else SEPARATORS)]
    fitting = {each.sep: each for each in layouts if each.data and (sep or _parts_the_numbers(each))}
    if not fitting:
        raise ValueError(
            "No column of numbers was found. Change the file so that each number stands alone, "
            "with commas between the columns, and their names once, in a header."
        )
    if {",", ONE_COLUMN} <= fitting.keys() and _may_be_one_column(fitting[","]):
        if options.decimal:
            return fitting[ONE_COLUMN]
        raise ValueError(
            f"A line such as {fitting[','].data[0].written} may hold one number or two. "
            'Give sep="," for two columns, or decimal="," for one with decimal commas, '
            'or decimal="." if the commas mark thousands.'
        )
    aligned, spaced = fitting.get(ALIGNED), fitting.get(" ")
    if aligned and spaced and aligned.width == spaced.width:  # numbers may grow wider, so prefer one space
        del fitting[ALIGNED if aligned.words in (None, spaced.words) else " "]
    most = max(len(each.data) for each in fitting.values())
    likely = [each for each in fitting.values() if 2 * len(each.data) > most]
    return max(likely, key=lambda each: bool(each.words))


def _parts_the_numbers(layout: Layout) -> bool:
    """A wrong separator leaves cells that hold several numbers, or a number and a separator."""
    tangled = sum(any(map(_runs_on, row)) for row in layout.data)
    return 2 * tangled < len(layout.data) and (layout.width > 1 or layout.sep == ONE_COLUMN)


def _runs_on(cell: str) -> bool:
    first, *rest = re.split(r"[\s;|]+" if re.search(r"[\s;|]", cell) else ",", cell)
    return bool(not readings(cell) and rest and readings(first) and (readings(rest[0]) or not rest[0]))


def _may_be_one_column(layout: Layout) -> bool:
    """`1,5` is one number or two. A header settles it, unless it may be a name and its unit: `Length, mm`."""
    header = layout.words
    is_one_name = not header or re.search(rf", |,((?=..){UNIT}|[(\[].*)$", header.written)
    return bool(is_one_name) and all(readings(",".join(row)) for row in layout.data)
