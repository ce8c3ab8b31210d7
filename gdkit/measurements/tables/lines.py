"""Account for each line: it is the header, the units, data, plainly not data, or asked about."""

import itertools
import re
from collections.abc import Iterable, Iterator

import numpy as np

from ...arguments import Array
from .cells import UNIT, TableError, like_number, readings
from .files import Text
from .layout import ALIGNED, COMMENT, Layout, Row, split

YEAR = re.compile(r"(19|20)\d\d")
UNIT_WORDS = (
    r"(?i:volts?|amp(ere)?s?|ohms?|seconds?|minutes?|hours?|met(re|er)s?|grams?|counts?|a\.?u\.?|rpm|dB)"
)
UNIT_CELL = re.compile(rf"[(\[].*[)\]]|-+|(1/)?({UNIT})|{UNIT_WORDS}|[mµμun]?[MCFT]")
RULE = r"[-=_+ ]{4,}|```\w*"  # a ruled line
TOTALS = r"grand total|subtotal|totals|total|sum|mean|average|avg|median|variance|rows"
TOTALS += r"|st(?:d|andard)?\.? ?(?:deviation|dev|error)|std"
OTHER_STATISTICS = r"s\.?d|sem?|rsd|min(imum)?|max(imum)?|count"  # also states, settings and names
STATISTIC = re.compile(rf"(?i)(?:(?P<total>{TOTALS})|{OTHER_STATISTICS})([.:= ]*| values?| ?\(.*)")
ROWS_BELOW = 5  # of data, to compare a first row with
MOST_LISTED = 20  # lines named in one piece of advice


class Lines:
    def __init__(self, text: Text, lines: range, layout: Layout) -> None:
        self.text = text
        self.lines = lines
        self.layout = layout
        self.options = layout.options
        self.heading: list[Row] = []  # the header, and the units if there are any
        self.start = self._read_top()

    def rows(self, numbers: Iterable[int]) -> Iterator[Row]:
        """Those that hold more than a ruled line, and that the caller hasn't left out."""
        for number in numbers:
            row = Row(number, split(self.text.line(number), self.layout.sep))
            is_rule = re.fullmatch(RULE, "".join(row.cells)) and set(row.cells) - {"-", ""}
            if row.label and not is_rule and not row.among(self.options.skip):
                yield row

    # Above the data.

    def names_in(self, row: Row) -> list[str]:
        names = [COMMENT.sub("", row.cells[0]) or row.cells[0], *row.cells[1:]]
        if self.layout.sep == " " and len(names) > self.layout.width:  # "time (s)" is one name
            names = [name.replace("\0", " ") for name in re.split(r"\0(?![(\[])", "\0".join(names))]
        if len(names) == self.layout.width + 1 and names[0].endswith(":"):  # as in "Data:  y  x"
            return names[1:]
        return names

    def _could_name(self, row: Row) -> bool:
        """Words, one to a column."""
        names, used = self.names_in(row), self.layout.used
        if len(names) <= used[-1] or any(names[self.layout.width :]) or like_number(row.label):
            return False
        entries = self.layout.entries(names)
        said = [i for i in used if names[i]]
        is_full = len(said) >= max(len(used) / 2, 2) or said in (used, used[1:])
        return is_full and bool(entries) and not any(map(like_number, entries))

    def _are_units(self, row: Row) -> bool:
        said = list(filter(None, row.cells))
        in_brackets = 2 * sum(cell[0] in "([" for cell in said) >= len(said)
        is_plain = all(map(UNIT_CELL.fullmatch, said)) or in_brackets
        return (
            is_plain and not any(map(like_number, said)) if self.options.units is None else self.options.units
        )

    def _read_top(self) -> int:
        """Find the header and the units. Returns the first line that is below them."""
        layout, options = self.layout, self.options
        rows = self.rows(self.lines)
        above: list[Row] = []
        for first in rows:
            if layout.is_data(first.cells) and not layout.is_comment(first.cells):
                break
            above.append(first)
        else:
            raise TableError("The file has no rows of numbers below its header.")
        below = list(itertools.islice(rows, ROWS_BELOW))
        if layout.sep.strip(" ") and all(layout.words) and not any(map(like_number, layout.words)):
            layout.width = max(layout.width, len(layout.words))  # for a last column of notes, mostly left off

        plain = [row for row in above if not layout.is_comment(row.cells)]
        named = list(filter(self._could_name, plain))
        lowest = named[-1] if len(named) == 1 and self._are_units(named[0]) else first
        if len(named) < 2 and (not named or lowest is not first):  # numpy writes its header as a comment
            named[:0] = [
                row for row in [row for row in above if row.line < lowest.line][-1:] if self._could_name(row)
            ]
        if named and options.header is not False:
            self.heading = self._choose_heading(named, first)
            after = next((row for row in plain if row.line > self.heading[-1].line), None)
            if after and len(self.heading) == 1 and self._are_units(after):  # too sparse to be names
                is_labelled = 0 not in layout.numeric and after.cells[0].strip("-")
                self.heading += [after] if options.units or not is_labelled else []
            return self.heading[-1].line + 1

        while plain and self._could_be_data(plain[-1]):  # taken in, so that it is reported and never lost
            first, below = plain.pop(), [first, *below]
        if options.header or (options.header is None and self._are_names(first, below, plain)):
            self.heading = [first, *filter(self._are_units, below[:1])]
            return self.heading[-1].line + 1
        return first.line

    def _choose_heading(self, named: list[Row], data: Row) -> list[Row]:
        """The lowest line of words is the header, unless it may be the units or a flawed row."""
        lower = named[-1]
        upper = named[-2] if len(named) > 1 else lower
        if upper.cells == lower.cells:
            return [lower]
        if self._are_units(lower):
            return [upper, lower]
        entries = self.layout.entries(lower.cells)
        words = [cell for cell in entries if not UNIT_CELL.fullmatch(cell)]
        are_symbols = words and all(len(cell) == 1 for cell in words)  # V beside I is a quantity, not volts
        may_be_units = self.options.units is None and 2 * len(words) <= len(entries) and not are_symbols
        is_title_above = lower.line - upper.line > data.line - lower.line
        if is_title_above or (self.layout.are_names(lower.cells) and not may_be_units):
            return [lower]
        raise self.options.doubt(
            lower.line,
            f"has words where the rows below have numbers, and so has line {upper.line}. "
            f"If it is the header, give {self.options.plus('skip', upper.line)}. If it holds units, give "
            f"units=True. If it is data with a gap, give {self.options.plus('missing', *words[:1])}.",
        )

    def _could_be_data(self, row: Row) -> bool:
        entries = self.layout.entries(row.cells)
        if self.layout.has_width(row.cells):
            only_gaps = not entries and any(row.cells[1:])
            return (
                only_gaps or like_number(row.label) or any(map(like_number, entries)) or self._could_name(row)
            )
        numbers = list(filter(readings, row.cells))
        return 2 * len(numbers) >= len(row.cells) and (row.label in numbers or 0 not in self.layout.numeric)

    def _are_names(self, row: Row, below: list[Row], titles: list[Row]) -> bool:
        """Is a first row with numbers in it the header? If that is in doubt, ask."""
        layout = self.layout
        numbered = [i for i in layout.numeric if i < len(row.cells) and like_number(row.cells[i])]
        numbers = [row.cells[i] for i in numbered]
        under = [other.cells[i] for other in below for i in numbered if i < len(other.cells)]
        are_years = numbers and all(map(YEAR.fullmatch, numbers)) and not any(map(YEAR.fullmatch, under))
        if are_years and not layout.is_data(row.cells):  # as in `land,2015,since`
            return True
        if titles and (count := len(list(filter(None, titles[-1].cells)))) > 1:
            raise TableError(
                f"Line {titles[-1].line} has {count} entries but the rows below have {len(layout.used)}. "
                "If it is a title, give header=False. If it is the header, change the file so that each "
                "column has one name, and look for unquoted commas in the numbers."
            )
        if not layout.has_width(row.cells) or (like_number(row.label) and not readings(row.label)):  # a date
            return False
        # Names that are numbers, such as wavelengths, rise from left to right, and look unlike the data.
        values = [min(readings(cell).values())[0] for cell in numbers if readings(cell)]
        are_whole = all(map(str.isdecimal, numbers))
        rise = len(values) > 1 and values == sorted(set(values))
        if not readings(row.cells[layout.used[0]]) and all(other.label != row.label for other in below):
            may_be_names = are_whole or rise
        else:
            may_be_names = are_whole and rise and not any(map(str.isdecimal, under[: len(numbers)]))
        if (
            may_be_names
            or are_years
            or (numbers[:3] == ["0", "1", "2"] != under[:3])
            or not layout.is_data(row.cells)
        ):
            raise self.options.doubt(
                row.line, "may be column names or data. Give header=True or header=False."
            )
        return False

    # Among and below the data.

    def data(self) -> Array:
        """For each line of the text, whether it is data."""
        layout = self.layout
        tail = []  # the rows below the last that is plainly data
        last = self.start - 1
        for row in self.rows(range(self.lines[-1], last, -1)):
            if (
                layout.is_data(row.cells)
                and not layout.is_comment(row.cells)
                and not STATISTIC.fullmatch(row.label)
            ):
                last = row.line
                break
            tail.append(row)
        is_totalled = any((found := STATISTIC.fullmatch(row.label)) and found["total"] for row in tail)
        is_data = np.zeros(len(self.text.ends), bool)
        is_data[self.start : self.lines.stop] = True
        is_data[1:] &= np.diff(self.text.ends) > 1  # not empty
        is_suspect = self._suspects()
        is_suspect[last + 1 :] = True
        suspects = np.flatnonzero(is_data & is_suspect)
        is_data[suspects] = False
        misfits = []
        for row in self.rows(suspects.tolist()):
            if row.among(self.options.keep) or not self._is_left_out(row, last, is_totalled):
                is_data[row.line] = True
                is_kept_short = len(row.cells) < layout.width and row.among(self.options.keep)
                misfits += [] if layout.has_width(row.cells) or is_kept_short else [row]
        if misfits:
            raise self._misfit(misfits)
        if not is_data.any():
            raise TableError("The file has no rows of numbers below its header.")
        return is_data

    def _suspects(self) -> Array:
        """Which lines need a closer look, by their width or by how they start. This must be quick."""
        text, sep = self.text, self.layout.sep
        if sep == " ":
            is_space = text.bytes <= ord(" ")
            widths = text.count(is_space[1:] > is_space[:-1])  # the ends of words
        else:
            widths = text.count(text.bytes == sep.encode()[-1]) + 1
        is_suspect = (widths != self.layout.usual) | (sep == ALIGNED)
        skip = self.options.skip
        labels = [row.label for row in self.heading] + [label for label in skip if isinstance(label, str)]
        quoted = [re.escape(label.encode().lower().decode()) for label in labels]
        words = "|".join([r"\n|#|//|--|=|_|`|\+-", TOTALS, OTHER_STATISTICS, *quoted])
        no_number = (
            "" if any(map(like_number, labels)) else r"(?!-?\d)"
        )  # the quickest way to rule a line out
        is_suspect[text.starting_with(rf'{no_number}[ \t",;|]*(?=(?:{words}))')] = True
        is_suspect[[line for line in skip if isinstance(line, int) and line in self.lines]] = True
        return is_suspect

    def _is_left_out(self, row: Row, last: int, is_totalled: bool) -> bool:
        layout, options = self.layout, self.options
        if layout.is_comment(row.cells) or any(row.cells == each.cells for each in self.heading):
            return True
        is_label_a_slip = row.cells.index(row.label) in layout.numeric  # a word can't be data there
        is_statistic = STATISTIC.fullmatch(row.label)
        if is_statistic and (is_label_a_slip or (is_totalled and row.line > last)):
            return True
        if row.line > last and self._is_footer(row, last):
            return True
        if is_statistic or re.match(rf"(?i)({TOTALS})\b", row.label):
            raise TableError(
                f"Line {row.line} starts with {row.label!r}, so it may sum up other rows. "
                f"If it does, give {options.plus('skip', row.label)}. "
                f"If it is a measurement, give {options.plus('keep', row.label)}."
            )
        is_alone = not any(row.cells[1:]) and layout.has_width(row.cells) and 0 not in layout.numeric
        is_note = is_alone and (row.line > last + 1 or (row.line > last and " " in row.label))
        if is_note or re.match(r"(#|//)(?!\d+$|N/A|.*!)", row.cells[0]):
            raise options.doubt(
                row.line, f"may be a note or a row. If it is a row, give {options.plus('keep', row.line)}."
            )
        return False

    def _is_footer(self, row: Row, last: int) -> bool:
        """Whether a line below the last good row is plainly no row of the table."""
        layout = self.layout
        numbers = sum(map(like_number, row.cells))
        is_sentence = layout.sep == " " and len(row.cells) - numbers > 2
        is_prose = is_sentence or bool(re.search(r"[^\W\d] \w|:", row.label))
        is_apart = row.line > last + 1
        has_labels = len(layout.used) > len(layout.numeric)
        if like_number(row.label):
            return False
        if not layout.has_width(row.cells):
            return is_prose and is_apart if numbers else is_prose or is_apart or not has_labels
        if 0 in layout.numeric and is_prose and (is_apart or not numbers):
            return True
        return (
            is_prose
            and not numbers
            and (layout.are_names(row.cells) or (is_apart and not any(row.cells[1:])))
        )

    def _misfit(self, rows: list[Row]) -> TableError:
        width, options = self.layout.width, self.options
        short = [row.line for row in rows if len(row.cells) < width]
        keep = options.plus("keep", *short)
        if len(short) > MOST_LISTED:
            keep = f"{options.plus('keep')} + list(range({short[0]}, {short[-1] + 1}))"
        advice = "Look for a stray separator in the file."
        if len(rows[0].cells) < width:
            advice = f"Mark each gap with NA or, if only the last entries are missing, give {keep}."
        return options.doubt(
            rows[0].line,
            f"doesn't fit: it has {len(rows[0].cells)} entries, and the table has {width}. {advice} "
            "To read one table of several, give lines=(first, last).",
        )
