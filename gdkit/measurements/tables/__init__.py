"""Read a table as people save it.

One rule: every line is data, a header, units, or plainly not part of the table. Where a line with the table's
shape is in doubt, the reader refuses, names the line, and says what would settle it.
"""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy as np
import pandas as pd

from ...models.labels import remember_values
from . import files, values
from .layout import ALIGNED, Layout, Row, find_layout
from .lines import doubt_summaries, find_data, find_heading, names_in

# Before 3.1, only its slower parser gives exactly the float that Python would.
# Given a dict of keywords, the stubs take read_csv to return a reader, so the type is left open.
EXACT: Any = {} if pd.__version__ >= "3.1" else {"float_precision": "round_trip"}
NO_POINT = "`"  # with this as its decimal mark, pandas reads only whole numbers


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
    missing: Sequence[float | str] | None = None,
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
    if sep and len(sep.encode()) > 1:
        raise ValueError(f'sep must be one plain character, such as ";", or " " for spaces, not {sep!r}.')
    marks = [] if missing is None else list(map(str, _listed(missing)))
    file = files.text_of(path, encoding, sheet)
    options = values.Options(
        file,
        _line_range(lines, len(file.ends)),
        decimal,
        header,
        units,
        marks,
        *map(_listed, (text, skip, keep)),
    )
    layout = find_layout(options, "," if file.is_workbook else sep)
    heading, start = find_heading(layout)

    written = names_in(heading[0]) if heading else []
    names: list[str] = []
    for i, name in enumerate((written + [""] * layout.width)[: layout.width], start=1):
        names.append(f"{name} ({i})" if name in names else name or f"column {i}")
    unit_of = {}
    for row in heading[1:]:
        if len(row) == len(written):  # spaces don't show which column has no unit
            bare = [cell.strip("()[]- ") for cell in row]
            unit_of = {name: unit for name, unit in zip(names, bare, strict=False) if unit}

    point = decimal or _decimal_mark(layout)
    # One column's decimal mark is no proof that the other mark, in another column, is for thousands.
    settles_both = decimal or (layout.sep == "," and point == ".")
    assumed = dict.fromkeys(values.STYLES if settles_both else point, point)
    table = _parse(layout, heading, start, names, point)
    for name in names:
        table[name] = values.converted(table[name], assumed, unit_of, options)
        if name not in written and not table[name].count():  # a separator may end each line
            del table[name]
    if marks:  # -999 also stands for -999.0
        table = table.replace(pd.to_numeric(marks, errors="coerce").tolist(), np.nan)
    numbers = table.select_dtypes(float)
    doubt_summaries(layout, numbers, names)
    if missing is None or marks:
        values.doubt_marks(numbers, options)
    if numbers.shape[1] < len(layout.used):
        values.doubt_last_row(numbers, options)
    table = table.reset_index(drop=True)
    table.attrs["units"] = unit_of
    source = getattr(path, "name", path)
    if isinstance(source, str | PathLike):
        table.attrs["source"] = Path(source).name
    return remember_values(table)


def _listed(given: Any) -> list[Any]:
    return np.array(given, object).ravel().tolist()


def _line_range(lines: tuple[int, int] | None, stop: int) -> range:
    match _listed(lines or (1, stop)):
        case [int(first), int(last)] if 0 < first <= last:
            return range(first, min(last + 1, stop))
    raise ValueError("lines must be the table's first and last line, counting from 1, as in lines=(3, 40).")


def _decimal_mark(layout: Layout) -> str:
    """The one that the whole sample agrees on, or "" if there is none."""
    if layout.options.file.is_workbook:  # each cell may have been typed or pasted in its own way
        return ""
    entries = [cell for row in layout.data for cell in row.entries]
    shown = {min(ways) for ways in map(values.readings, entries) if len(ways) == 1}
    if layout.sep not in ";\t" and "," not in "".join(entries):  # a program wrote the file
        return "."
    return shown.pop() if len(shown) == 1 else ""


def _parse(layout: Layout, heading: list[Row], start: int, names: list[str], point: str) -> pd.DataFrame:
    """Have pandas parse the lines of data. The table is indexed by line."""
    options = layout.options
    sep = layout.sep
    if sep == ALIGNED or (sep != "\t" and b"\t" in options.file.content):
        options.file = files.Text(layout.evened(options.file.content.decode()).encode())
    is_ragged = options.file.widths(sep) != layout.width
    is_data = find_data(layout, heading, start, is_ragged)
    as_text = [name for i, name in enumerate(names) if name in options.text or i not in layout.numeric]
    # pandas uses every core only on a file. It warns of a column in which some stretches hold only numbers.
    with (
        TemporaryDirectory() as folder,
        warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning),
    ):
        options.file.save(is_data, body := Path(folder, "data"))
        table = pd.read_csv(
            body,
            sep=r"\s+" if sep == " " else sep,
            decimal=point or NO_POINT,
            names=names,
            usecols=names if is_ragged[is_data].any() else None,  # it keeps pandas to one core
            dtype=dict.fromkeys(as_text, str),
            na_values=values.GAPS_IN_TEXT + options.missing,
            keep_default_na=False,
            skipinitialspace=True,
            **EXACT,
        )
    return table.set_axis(np.flatnonzero(is_data))
