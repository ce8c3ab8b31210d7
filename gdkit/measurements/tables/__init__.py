"""Read a table as people save it.

One rule: every line is data, a header, units, or plainly not part of the table. Where a line with the table's
shape is in doubt, the reader refuses, names the line, and says what would settle it.
"""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from ... import arguments
from ...labels import remember_values
from . import files, values
from .cells import TableError, readings
from .layout import ALIGNED, Options, find_layout
from .lines import Lines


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
        raise TableError('decimal must be "." or ",", and header and units must be True or False.')
    if sep and len(sep) > 1 and sep != ALIGNED:
        raise TableError(f'sep must be one character, such as ";", or " " for spaces, not {sep!r}.')
    marks = [] if missing is None else list(map(str, _listed(missing)))
    options = Options(decimal, header, units, marks, _listed(text), _listed(skip), _listed(keep))
    content = files.text_of(path, encoding, sheet)
    chosen = _line_range(lines, content.last)
    layout = find_layout(content, chosen, sep, options)
    found = Lines(content, chosen, layout)
    is_data = found.data()
    numbers = np.flatnonzero(is_data)

    written = found.names_in(found.heading[0]) if found.heading else []
    names: list[str] = []
    for i, name in enumerate((written + [""] * layout.width)[: layout.width], start=1):
        names.append(f"{name} ({i})" if name in names else name or f"column {i}")
    unit_cells = [cell.strip("()[]- ") for row in found.heading[1:] for cell in row.cells]
    if not layout.sep.strip(" ") and len(unit_cells) != len(names):  # spaces don't show which column has none
        unit_cells = []
    unit_of = {name: unit for name, unit in zip(names, unit_cells, strict=False) if unit}
    columns = values.parse(content.joined(is_data), numbers, names, unit_of, layout)

    floats = {name: column for name, column in columns.items() if column.dtype == float}
    for name, column in list(floats.items()):
        column[np.isin(column, [readings(mark)["."][0] for mark in marks if "." in readings(mark)])] = np.nan
        if name not in written and np.isnan(column).all():  # a separator ends each line
            del columns[name], floats[name]
    if missing is None or marks:
        values.doubt_marks(floats, numbers, options)
    if len(floats) < len(layout.used):
        values.doubt_last_row(list(floats.values()), int(numbers[-1]), options)
    table = pd.DataFrame(columns, copy=False)
    table.attrs["units"] = unit_of
    source = getattr(path, "name", None) if hasattr(path, "read") else path
    if isinstance(source, str | PathLike):
        table.attrs["source"] = Path(source).name
    return remember_values(table)


def _listed(given: Any) -> list[Any]:
    return np.ravel(np.array(given, dtype=object)).tolist()


def _line_range(lines: Any, count: int) -> range:
    if lines is not None and len(_listed(lines)) != 2:
        raise TableError("lines must be the table's first and last line, as in lines=(3, 40).")
    first, last = lines or (1, count)
    first = arguments.count(first, "The first line", 1)
    return range(first, min(arguments.count(last or count, "The last line", first), count) + 1)
