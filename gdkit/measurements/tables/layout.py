"""Find a table's layout from a sample of its lines: what parts the cells, and which columns hold numbers."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from statistics import mode

from .files import MAX_COLUMNS, TOO_WIDE
from .values import UNIT, Options, like_number, readings

# Where entries hold single spaces, each wider space becomes this character, which no file holds.
ALIGNED = "\x1e"
WIDE_SPACE = r"(?<=\S)  +(?=\S)"
ONE_COLUMN = "\x1f"
SEPARATORS = f"\t;|,{ALIGNED} {ONE_COLUMN}"  # the likelier first
COMMENT = r'(?!#\d+([\s,;|"]|$)|#N/A|#\S+!)(#|//)'  # but not a label such as #1, or a spreadsheet's error
RULE = r"(?!-(,-)*$)([-=_+ ,]{4,}|```\w*)|"  # a ruled line or an empty one, but not a row of gaps
ROUGH_NUMBER = rf"[-+−$€£.,]*\d[\d.,']*([eE][-+]?\d+)?( ?({UNIT}))?"
# What a wrong separator leaves in a cell: two numbers, or the right separator.
TANGLED = re.compile(rf"{ROUGH_NUMBER}([;|]\S*|  .*\d|([\s;|]+|,){ROUGH_NUMBER}([\s;|,].*)?)|.*,|\|")
NAME_AND_UNIT = rf", |,((?=..){UNIT}|[(\[].*)$"
SAMPLE = 60  # lines from the top, and as many again from all through the file
LONGEST_PREAMBLE = 1000  # lines in which to look for a header, with each separator
LONGEST_LINE = 100_000  # the csv module refuses a cell that is much longer


class Row(list[str]):
    """The cells of one line, and how they suit a layout."""

    def __init__(self, layout: "Layout", line: int) -> None:
        options = layout.options
        written = options.file.line(line)[:LONGEST_LINE].replace("\n", " ")
        bare = re.sub(r"^ *(#|//) +", "", written)  # a comment's sign is no cell
        cells = csv.reader([layout.evened(bare).strip(" ")], delimiter=layout.sep, skipinitialspace=True)
        self.extend(map(str.strip, next(cells)))
        self.layout = layout
        self.line = line
        self.filled = list(filter(None, self))
        self.label = next(iter(self.filled), "")
        # Where a separator ends each line, a stray entry pushes the last one into a column that is empty.
        self.is_too_long = len(self) > layout.width and any(self[layout.used[-1] + 1 :])
        self.fits = len(self) >= layout.width and not self.is_too_long
        # What stands in the number columns. If none of it is like a number, it is `words`.
        self.entries = [self[i] for i in layout.numeric if i < len(self) and options.is_filled(self[i])]
        self.words = set() if any(map(like_number, self.entries)) else set(self.entries)
        # A row of gaps is sound too, and supports the layout, though it is not proof of data.
        self.is_sound = self.fits and all(map(readings, self.entries))
        has_numbers = self.is_sound and bool(self.entries)
        is_label = has_numbers and " " not in self[0]  # such as #A1
        has_sign = bool(re.match(COMMENT, bare.lstrip(' "')))
        self.is_comment = bare != written or (has_sign and not is_label)
        self.is_data = has_numbers and not self.is_comment

    def among(self, chosen: list[int | str]) -> bool:
        return self.line in chosen or self.label in chosen


class Layout:
    """How a sample of the lines looks with one separator."""

    def __init__(self, options: Options, sep: str) -> None:
        self.options = options
        self.sep = sep
        self.width = 0
        self.used = [0]
        self.numeric: list[int] = []
        self.summaries: list[Row] = []  # rows such as `Total`, set aside until their numbers can be checked
        lines = options.lines
        sample = [*lines[:SAMPLE], *lines[SAMPLE :: len(lines) // SAMPLE + 1]]
        rows = [row for row in self.rows(sample) if any(map(readings, row))]
        rows = [row for row in rows if not row.is_comment] or rows
        if rows:  # in a tie, the lower rows are the likelier data
            self.width = mode(map(len, reversed(rows)))
        if self.width > MAX_COLUMNS:
            raise ValueError(TOO_WIDE)
        full_rows = [row for row in rows if len(row) == self.width]
        columns = list(enumerate(zip(*full_rows, strict=True)))
        self.used = [i for i, cells in columns if any(cells)]
        self.numeric = [i for i, cells in columns if any(map(readings, cells)) and not options.is_text(cells)]
        self.has_labels = 0 not in self.numeric

        rows = list(self.rows(sample)) if self.numeric else []  # again, now that the columns are known
        self.data = [row for row in rows if row.is_data]
        self.support = sum(row.is_sound for row in rows)
        opening = self.rows(lines[:LONGEST_PREAMBLE] if self.data else [])
        above = list(takewhile(lambda row: not row.is_data, opening))
        # Most likely the header and the units.
        self.top = [row for row in above[-2:] if row.words and len(row) == self.width > 1]

    def evened(self, written: str) -> str:
        """Text in which only `sep` parts the cells, and only spaces pad them."""
        if self.sep != "\t":
            written = written.replace("\t", "  ")
        return re.sub(WIDE_SPACE, ALIGNED, written) if self.sep == ALIGNED else written

    def rows(self, lines: Iterable[int]) -> Iterator[Row]:
        """Those that hold more than a ruled line, and that the caller hasn't left out."""
        for line in lines:
            row = Row(self, line)
            if not re.fullmatch(RULE, ",".join(row.filled)) and not row.among(self.options.skip):
                yield row


def find_layout(options: Options, sep: str | None) -> Layout:
    layouts = [Layout(options, each) for each in sep or SEPARATORS]
    fitting = {each.sep: each for each in layouts if each.data and (sep or _parts_the_numbers(each))}
    if not fitting:
        raise ValueError(
            "No column of numbers was found. Change the file so that each number stands alone, "
            "with commas between the columns, and their names once, in a header. "
            "If every column is text, such as clock times, read it with pandas.read_csv."
        )
    aligned, spaced = fitting.get(ALIGNED), fitting.get(" ")
    if (
        aligned
        and spaced
        and aligned.width == spaced.width
        and aligned.support <= spaced.support
        and aligned.top in ([], spaced.top)
    ):
        del fitting[ALIGNED]  # numbers may grow wider, until only one space parts them
    most = max(each.support for each in fitting.values())
    likely = [each for each in fitting.values() if 2 * each.support > most]
    # A header decides, but a title that looks like one must not win for a layout that fits fewer rows.
    best = max(likely, key=lambda each: bool(each.top) and each.support >= likely[0].support)
    for rival in sorted(likely, key=lambda each: each.width):
        is_rival = best.sep == "," or (rival.sep == ONE_COLUMN and best.sep != "\t")
        if is_rival and _may_hold_the_commas(rival, fitting.get(",")):
            if options.decimal:
                return rival
            raise ValueError(
                f"On line {fitting[','].data[0].line}, the digits around a comma may be one number or two. "
                'Give sep="," for two, or decimal="," for decimal commas, '
                'or decimal="." if the commas mark thousands.'
            )
    return best


def _parts_the_numbers(layout: Layout) -> bool:
    tangled = sum(any(TANGLED.fullmatch(cell) and not readings(cell) for cell in row) for row in layout.data)
    return 2 * tangled < len(layout.data) and (layout.width > 1 or layout.sep == ONE_COLUMN)


def _may_hold_the_commas(rival: Layout, commas: Layout | None) -> bool:
    """`1,5` is one number or two. A header settles it, unless it may be a name and its unit: `Length, mm`."""
    if commas is None or commas is rival:
        return False
    is_one_name = all(re.search(NAME_AND_UNIT, commas.options.file.line(row.line)) for row in commas.top[-1:])
    held = [row.line for row in rival.data if "," in "".join(row.entries)]
    return is_one_name and all(row.line in held for row in commas.data)
