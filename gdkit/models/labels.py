"""What to call a pandas column in a plot or an equation.

pandas keeps a column's name and unit through arithmetic, so T² would pass for "T (s)". A table from a file
therefore carries a copy of its numbers, and a column has its name and unit only while it matches that copy.
"""

from typing import Any

import numpy as np

from ..arguments import Array


class AsRead(str):
    """A table's numbers as they were read. It is a string so that pandas can compare and save `attrs`."""

    columns: dict[str, Array]

    def __deepcopy__(self, memo: Any) -> "AsRead":
        return self  # pandas copies `attrs` in every operation, and these numbers never change


def remember_values(table: Any) -> Any:
    """Note the numbers of a table that has just been read, whose rows count from 0. Returns the table."""
    # Set first: pandas 2 keeps each column that is asked for, with the attrs of that moment.
    record = table.attrs["as_read"] = AsRead("the numbers as they were read")
    record.columns = {
        name: column.to_numpy(dtype=float, copy=True)
        for name, column in table.items()
        if column.dtype.kind in "iuf"
    }
    return table


def transformed(name: str) -> str:
    return f"f({name})"


def column_label(column: Any, name: str, values: Array) -> str:
    """The name, with its unit if `values` are the ones that were read under that name."""
    attrs = getattr(column, "attrs", {})
    originals = getattr(attrs.get("as_read"), "columns", {})
    if name not in originals:
        return name  # the user's own choice
    rows, original = np.asarray(column.index), originals[name]  # sorting and filtering keep the row numbers
    in_range = rows.dtype.kind in "iu" and ((rows >= 0) & (rows < len(original))).all()
    if not in_range or not ((values == original[rows]) | np.isnan(values)).all():
        return transformed(name)
    unit = attrs.get("units", {}).get(name)
    return f"{name} ({unit})" if unit else name
