"""Read a table as people save it.

One rule: every line is data, a header, units, or plainly not part of the table. Where a line with the table's
shape is in doubt, the reader refuses, names the line, and says what would settle it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from ... import arguments
from ...labels import remember_values
from . import files
from .body import data_rows
from .bulk import Bulk, BulkReader
from .cells import Marks
from .columns import build_table, column_names
from .rows import Options, Row, TableError
from .shape import NO_NUMBERS, Shape, find_shape
from .text import Text
from .top import read_top

if TYPE_CHECKING:
    from pandas import DataFrame

HEAD_ROWS = 50  # rows of data that are read singly, to compare with the lines above them
RULE = re.compile(r"[-=_+ ]{4,}|```\w*")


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
) -> "DataFrame":
    """The table in a text or .xlsx file, with its number columns as floats.

    Leave the options out: if the file can be read in two ways, the error names the one to give.
    Units are in `table.attrs["units"]`, and the file's name is in `table.attrs["source"]`.
    """
    if decimal not in (None, ".", ",") or not all(
        isinstance(given, bool | None) for given in (header, units)
    ):
        raise TableError('decimal must be "." or ",", and header and units must be True or False.')
    if sep and len(sep) > 1 and sep != "  ":
        raise TableError(f'sep must be one character, such as ";", or " " for spaces, not {sep!r}.')
    gaps = None if missing is None else [str(mark) for mark in _listed(missing)]
    options = Options(decimal, header, units, gaps, _listed(text), _listed(skip), _listed(keep))
    marks = Marks(gaps or [])
    first, last = _line_range(lines)

    content = files.content_of(path)
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        table = _read_rows(files.workbook_rows(content, sheet)[first - 1 : last], marks, options)
    else:
        content = files.plain_text(content, encoding)
        table = _read_text(Text(content, first, last), sep, marks, options)
    if source := files.name_of(path):
        table.attrs["source"] = source
    return remember_values(table)


def _listed(values: Any) -> list[Any]:
    return list(np.ravel(np.array(values, dtype=object)))


def _line_range(lines: Any) -> tuple[int, int | None]:
    if lines is None:
        return 1, None
    if len(_listed(lines)) != 2:
        raise TableError("lines must be the table's first and last line, as in lines=(3, 40).")
    first = arguments.count(lines[0], "The first line", 1, 10**9)
    return first, None if lines[1] is None else arguments.count(lines[1], "The last line", first, 10**9)


def _filled(rows: Iterable[Row], options: Options) -> Iterator[Row]:
    """The rows that hold more than a ruled line, and that the caller hasn't left out."""
    for row in rows:
        ruled = RULE.fullmatch("".join(row.cells)) and not set(row.cells) <= {"-", ""}
        if any(row.cells) and not ruled and not row.among(options.skip):
            yield row


def _read_rows(every_row: list[Row], marks: Marks, options: Options) -> "DataFrame":
    rows = list(_filled(every_row, options))
    shape = Shape([row.cells for row in rows[:: len(rows) // 1000 + 1]], "\t", marks)
    top = read_top(_head(iter(rows), shape), shape, options)
    return build_table(data_rows(rows, 0, top, shape, options), Bulk(), top, shape, options)


def _read_text(text: Text, sep: str | None, marks: Marks, options: Options) -> "DataFrame":
    shape = find_shape(text.sample(), sep, options.decimal, marks)
    rows = text.rows(shape.sep)
    head = _head(_filled(rows, options), shape)
    top = read_top(head, shape, options)
    names = column_names(top, shape.width)
    as_text = [i for i, name in enumerate(names) if name in options.text]
    if shape.sep.isascii():
        bulk = BulkReader(shape, top, as_text, options).read(text, rows)
    else:  # pandas' quick parser takes no other separator
        bulk = Bulk(others=list(rows))
    singles = head + list(_filled(bulk.others, options))
    data = data_rows(singles, int(bulk.lines.max(initial=0)), top, shape, options)
    return build_table(data, bulk, top, shape, options)


def _head(rows: Iterator[Row], shape: Shape) -> list[Row]:
    if not shape.data:
        raise TableError(NO_NUMBERS)
    head = []
    wanted = HEAD_ROWS
    for row in rows:
        head.append(row)
        if shape.is_data(row.cells):
            wanted -= 1
        if not wanted:
            break
    return head
