"""Read a table as people save it.

One rule: every line is data, a header, units, or plainly not part of the table. Where a line with the table's
shape is in doubt, the reader refuses, names the line, and says what would settle it.
"""

import io
import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from statistics import mode
from typing import IO, Any

import numpy as np
import pandas as pd

from ...arguments import Array
from ...labels import remember_values
from . import files, values
from .layout import ALIGNED, NO_ROWS, Layout, Row, find_layout
from .values import GAPS_IN_TEXT, Options, like_number, readings

TOTALS = r"grand total|subtotal|totals|total|sum|mean|average|avg|median|variance|rows"
TOTALS += r"|st(?:d|andard)?\.? ?(?:deviation|dev|error)|std"
OTHER_STATISTICS = r"s\.?d|sem?|rsd|min(imum)?|max(imum)?|count"  # also states, settings and names
STATISTIC = re.compile(rf"(?i)(?:(?P<total>{TOTALS})|{OTHER_STATISTICS})([.:= ]*| values?| ?\(.*)")
# Before 3.1, only its slower parser gives exactly the float that Python would.
EXACT: Any = {} if pd.__version__ >= "3.1" else {"float_precision": "round_trip"}


def read_table(
    path: str | PathLike[str] | IO[bytes],
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    units: bool | None = None,
    lines: tuple[int, int] | None = None,
    skip: Sequence[int | str] = (),
    keep: Sequence[int | str] = (),
    missing: Sequence[Any] | None = None,
    text: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table in a text or .xlsx file, with its number columns as floats.

    Leave the options out: if the file can be read in two ways, the error names the one to give.
    Units are in `table.attrs["units"]`, and the file's name is in `table.attrs["source"]`.
    """
    if (
        decimal not in (None, ".", ",")
        or header not in (None, True, False)
        or units not in (None, True, False)
    ):
        raise ValueError('decimal must be "." or ",", and header and units must be True or False.')
    if sep and len(sep.encode()) > 1 and sep != ALIGNED:
        raise ValueError(f'sep must be one plain character, such as ";", or " " for spaces, not {sep!r}.')
    marks = [] if missing is None else list(map(str, _listed(missing)))
    options = Options(decimal, header, units, marks, _listed(text), _listed(skip), _listed(keep))
    content = files.text_of(path, encoding, sheet)
    layout = find_layout(content, _line_range(lines, len(content.ends) - 1), sep, options)
    heading, start = layout.heading()
    is_data = _data_lines(layout, heading, start)
    numbers = np.flatnonzero(is_data)

    written = layout.names_in(heading[0]) if heading else []
    names: list[str] = []
    for i, name in enumerate((written + [""] * layout.width)[: layout.width], start=1):
        names.append(f"{name} ({i})" if name in names else name or f"column {i}")
    unit_cells = [cell.strip("()[]- ") for row in heading[1:] for cell in row]
    if layout.is_spaced and len(unit_cells) != len(names):  # spaces don't show which column has none
        unit_cells = []
    unit_of = {name: unit for name, unit in zip(names, unit_cells) if unit}
    parsed, points = _parse(content.joined(is_data), names, layout)

    columns = {}
    marked = [ways["."][0] for ways in map(readings, marks) if "." in ways]
    for name, cells in parsed.set_axis(numbers).items():
        if cells.dtype.kind in "iuf":
            column = cells.to_numpy(float, copy=True)
        else:
            column = values.from_cells(cells, points, unit_of, options)
        if column.dtype == float:
            column[np.isin(column, marked)] = np.nan
        if name in written or not pd.isna(column).all():  # a separator may end each line
            columns[name] = column
    floats = {name: column for name, column in columns.items() if column.dtype == float}
    if missing is None or marks:
        values.doubt_marks(floats, numbers, options)
    if len(floats) < len(layout.used):
        values.doubt_last_row(list(floats.values()), int(numbers[-1]), options)
    table = pd.DataFrame(columns, copy=False)
    table.attrs["units"] = unit_of
    source = getattr(path, "name", path)
    if isinstance(source, str | PathLike):
        table.attrs["source"] = Path(source).name
    return remember_values(table)


def _parse(body: bytes, names: list[str], layout: Layout) -> tuple[Any, str]:
    """Have pandas parse the lines of data. Also returns the decimal marks that the file may be using."""
    options, sep = layout.options, layout.sep
    if len(sep) > 1:  # a run of spaces, where pandas' quick parser takes one byte
        body, sep = re.sub(rb"[ \t]{2,}", b"\t", re.sub(rb"(?m)^[ \t]+", b"", body)), "\t"
    entries = [cell for row in layout.data for cell in layout.entries(row)]
    shown = [min(ways) for ways in map(readings, entries) if len(ways) == 1]
    has_commas = "," in "".join(entries) if sep == "," else b"," in body
    if sep not in ";\t" and not has_commas:  # a program wrote the file
        shown.append(".")
    points = options.decimal or mode(shown or [".,"])
    is_sure = len(points) == 1 or b"." not in body
    as_text = [
        name for i, name in enumerate(names) if name in options.text or not (is_sure and i in layout.numeric)
    ]
    table = pd.read_csv(
        io.BytesIO(f"{sep.join('x' * len(names))}\n".encode() + body),
        sep=r"\s+" if sep == " " else sep,
        decimal="," if points == "," != sep else ".",
        header=0,
        names=names,
        usecols=range(len(names)),
        index_col=False,
        dtype=dict.fromkeys(as_text, object),
        na_values=GAPS_IN_TEXT + options.missing,
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        **EXACT,
    )
    return table, points


def _listed(given: Any) -> list[Any]:
    return np.ravel(np.array(given, dtype=object)).tolist()


def _line_range(lines: Any, count: int) -> range:
    match _listed(lines or (1, count)):
        case [int(first), int(last)] if 0 < first <= last:
            return range(first, min(last, count) + 1)
    raise ValueError("lines must be the table's first and last line, counting from 1, as in lines=(3, 40).")


def _data_lines(layout: Layout, heading: list[Row], start: int) -> Array:
    """For each line of the text, whether it is data."""
    options, stop = layout.options, layout.lines.stop
    last = 0  # the last row that is plainly data
    for row in layout.rows(reversed(layout.lines)):
        if layout.is_data(row) and not layout.is_comment(row) and not STATISTIC.fullmatch(row.label):
            last = row.line
            break
    is_data = layout.text.is_filled.copy()
    is_data[:start] = is_data[stop:] = False
    is_suspect = _suspects(layout, heading)
    is_suspect[last + 1 :] = True
    suspects = np.flatnonzero(is_data & is_suspect)
    is_data[suspects] = False
    for row in layout.rows(suspects.tolist()):
        is_kept = row.among(options.keep)
        is_data[row.line] = is_kept or not (row in heading or _is_left_out(layout, row, last))
        if is_data[row.line] and (any(row[layout.width :]) or not (is_kept or layout.has_width(row))):
            raise options.doubt(
                row.line,
                f"doesn't fit: it has {len(row)} entries, and the table has {layout.width}. "
                "Remove any stray separator, and mark each gap with NA. If it only stops short, "
                f"give {options.plus('keep', row.line)}, or keep=range(first, last + 1) for many such lines.",
            )
    if not is_data.any():
        raise ValueError(NO_ROWS)
    return is_data


def _suspects(layout: Layout, heading: list[Row]) -> Array:
    """Which lines need a closer look, by their width or by how they start. This must be quick."""
    text, sep, skip = layout.text, layout.sep, layout.options.skip
    if sep == " ":
        is_space = text.bytes <= ord(" ")
        widths = text.count(is_space[1:] > is_space[:-1])  # the ends of words
    else:
        widths = text.count(text.bytes == ord(sep[0])) + 1
    is_suspect = (widths != layout.width) | (sep == ALIGNED)
    labels = [row.label for row in heading] + [label for label in skip if isinstance(label, str)]
    quoted = [re.escape(label.encode().lower().decode()) for label in labels]
    words = "|".join([r"\n|#|//|--|=|_|`|\+-", TOTALS, OTHER_STATISTICS, *quoted])
    no_number = "" if any(map(like_number, labels)) else r"(?!-?\d)"  # the quickest way to rule a line out
    is_suspect[text.starting_with(rf'{no_number}[ \t",;|]*(?=(?:{words}))')] = True
    is_suspect[[line for line in skip if isinstance(line, int) and line in layout.lines]] = True
    return is_suspect


def _is_left_out(layout: Layout, row: Row, last: int) -> bool:
    """Whether a line is a comment, a closing row or a footer. If that is in doubt, ask."""
    options = layout.options
    is_below = row.line > last
    is_apart = row.line > last + 1
    is_statistic = STATISTIC.fullmatch(row.label)
    is_misplaced = row.index(row.label) in layout.numeric  # a word can't be data there
    if layout.is_comment(row) or (is_statistic and (is_misplaced or (is_below and is_statistic["total"]))):
        return True
    if is_below and _is_footer(layout, row, is_apart):
        return True
    if is_statistic or re.match(rf"(?i)({TOTALS})\b", row.label):
        raise ValueError(
            f"Line {row.line} starts with {row.label!r}, so it may sum up other rows. "
            f"If it does, give {options.plus('skip', row.label)}. "
            f"If it is a measurement, give {options.plus('keep', row.label)}."
        )
    is_note = layout.has_labels and not any(row[1:]) and (is_apart or (is_below and " " in row.label))
    if is_note or re.match(r"(#|//)(?!\d+$|N/A|.*!)", row[0]):
        raise options.doubt(
            row.line, f"may be a note or a row. If it is a row, give {options.plus('keep', row.line)}."
        )
    return False


def _is_footer(layout: Layout, row: Row, is_apart: bool) -> bool:
    """Whether a line below the last good row is plainly no row of the table."""
    numbers = sum(map(like_number, row))
    is_sentence = layout.sep == " " and len(row) - numbers > 2
    is_prose = is_sentence or bool(re.search(r"[^\W\d] \w|:", row.label))
    if like_number(row.label) or (numbers and not is_apart):
        return False
    if not layout.has_width(row):  # where there is text, a lone word may be what is left of a row
        return is_prose or (not numbers and (is_apart or layout.used == layout.numeric))
    is_alone = is_apart and not any(row[1:])
    return is_prose and (not layout.has_labels or is_alone or layout.has_words(row, fewest=2))
