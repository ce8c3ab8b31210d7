"""Lists, arrays and pandas columns, as named columns of floats."""

from typing import Any, NamedTuple

import numpy as np

from ..support.arguments import Array
from ..support.formats import subscripted
from ..support.labels import column_label

TIME_OR_COMPLEX = "mMc"  # numpy's letters for durations, dates and complex numbers


class Columns(NamedTuple):
    names: list[str]
    labels: list[str]  # the names, with units where the table knew them
    values: Array  # a row for each measurement; NaN where one is missing


def columns(data: Any, letter: str) -> Columns:
    """Unnamed columns are called after `letter`."""
    import pandas as pd  # slow to import, and the first lessons don't need it

    if isinstance(data, list | tuple) and data and all(isinstance(each, pd.Series) for each in data):
        data = pd.concat(data, axis=1)
    try:
        table = pd.DataFrame(data)
    except (ValueError, TypeError):
        raise ValueError(f"{letter} must be a list of numbers, an array, or columns of a table.") from None
    if isinstance(table.columns, pd.RangeIndex):
        table = table.set_axis(subscripted(letter, table.shape[1], first=1), axis=1)
    names = [str(name) for name in table.columns]
    values = np.empty(table.shape, order="F")  # each column in one piece, as it is filled and used
    for i, name in enumerate(names):
        values[:, i] = _floats(table.iloc[:, i], name)
    return Columns(names, [column_label(data, name) for name in names], values)


def _floats(column: Any, name: str) -> Array:
    """A pandas column as floats, with NaN for a gap."""
    import pandas as pd

    if column.dtype.kind in TIME_OR_COMPLEX:
        raise ValueError(
            f"The column {name!r} holds {column.dtype} values, not plain numbers. For dates, use the "
            "time since the first, as in (t - t.min()).dt.total_seconds()."
        )
    if column.dtype.kind == "O":  # text or categories, which may yet spell numbers
        column = column.astype(object)
    converted = pd.to_numeric(column, errors="coerce")
    words = column[converted.isna() & column.notna()]
    if not words.empty:
        raise ValueError(
            f"The column {name!r} holds text, such as {words.iloc[0]!r}. Use only columns of numbers."
        )
    values = converted.to_numpy(dtype=float, na_value=np.nan)
    if np.isinf(values).any():
        raise ValueError(f"The column {name!r} holds an infinite value. Correct it, or leave that row out.")
    return values
