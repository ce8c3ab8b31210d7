"""X and y, as named columns of floats whose rows match. Every model and fit checks its data here.

pandas is slow to load, so its tables and columns are known by what they can do, and it is never imported.
"""

import datetime
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..arguments import Array, Function
from ..formats import plural, subscripted
from .labels import column_label

MOST_LISTED = 4  # labels, in an error
TIMES = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)


class Columns(NamedTuple):
    values: Array  # a row for each measurement; NaN where one is missing
    names: list[str]
    labels: list[str]  # the names, with the units that are certain
    named: bool  # False if the names are made up, as x₁ and x₂ are
    sources: list[str]  # the files that the columns came from

    def label(self, several: str) -> str:
        """One label for all the columns."""
        return self.labels[0] if len(self.labels) == 1 else several


def complete(X: Any, y: Any) -> tuple[Columns, Columns]:
    """As `paired`, for a model that can't leave a row out."""
    features, target = paired(X, y)
    for letter, data in [("X", features), ("y", target)]:
        gaps = np.flatnonzero(np.isnan(data.values).any(axis=1))
        if gaps.size > 0:
            raise ValueError(
                f"{letter} has a missing value (NaN) at position {gaps[0]}. Replace it or leave that row out."
            )
    return features, target


def held_out_data(pair: Any, training: Columns, as_numbers: Function = lambda y: y) -> tuple[Array, Array]:
    """The X and y of held_out=, which must have the same columns as the training data."""
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError("held_out must be a pair, as in held_out=(X, y).")
    try:
        features, target = complete(pair[0], as_numbers(pair[1]))
    except ValueError as error:
        raise ValueError(f"In held_out: {error}") from None
    both_named = features.named and training.named and len(training.names) > 1
    if len(features.names) != len(training.names) or (both_named and features.names != training.names):
        raise ValueError(
            f"held_out needs the same columns as X, in the same order. X has {', '.join(training.names)}, "
            f"but held_out has {', '.join(features.names)}."
        )
    return features.values, target.values.ravel()


def paired(X: Any, y: Any) -> tuple[Columns, Columns]:
    """X with a column for each feature, and y as one column with the same rows."""
    features = columns(X, "x")
    target = columns(y, "y")
    rows = len(features.values)
    if features.values.size == 0 or target.values.size == 0:
        raise ValueError("X or y is empty. Give at least 2 rows.")
    if len(target.names) > 1:
        raise ValueError(f"y must be a single column, but it has {len(target.names)}.")
    if rows != len(target.values):
        raise ValueError(
            f"X has {plural(rows, 'row')} but y has {len(target.values)}. Give one y for each row of X."
        )
    _check_same_rows(_named_columns(X) + _named_columns(y), "X and y")
    return features, target


def columns(data: Any, letter: str) -> Columns:
    """Unnamed columns are called after `letter`."""
    if isinstance(data, Iterator):
        data = list(data)
    parts = _named_columns(data)
    if not parts:
        values = _floats(data, letter)
        if values.ndim == 1:
            values = values[:, np.newaxis]
        names = subscripted(letter, values.shape[1], first=1)
        return Columns(values, names, names, named=False, sources=[])

    names = subscripted(letter, len(parts), first=1)
    arrays = []
    labels = []
    for i, (name, column) in enumerate(parts):
        if name is not None:
            names[i] = str(name)
        arrays.append(_floats(column, names[i]))
        if arrays[i].shape != (len(arrays[0]),):
            raise ValueError(f"Each column of {letter} must be one list of numbers, and all of one length.")
        labels.append(column_label(column, names[i], arrays[i]))
    _check_same_rows(parts, f"The columns of {letter}")
    sources = [getattr(column, "attrs", {}).get("source") for _, column in parts]
    return Columns(
        np.array(arrays).T,
        names,
        labels,
        named=any(name is not None for name, _ in parts),
        sources=[str(source) for source in sources if source],
    )


def one_for_each_row(values: Any, m: int, source: str) -> Array:
    if values is None:
        raise TypeError(f"{source} returned None. End it with a return line that gives the predictions.")
    values = np.asarray(values, dtype=float)
    if values.shape == (m,):
        return values
    if values.shape == (m, 1):
        return values[:, 0]
    got = f"an array of shape {values.shape}" if values.ndim else "a single number"
    raise ValueError(
        f"{source} returned {got} for {plural(m, 'row')} of data. "
        f"It must return one prediction for each row: shape ({m},)."
    )


def two_classes(y: Any) -> tuple[Any, ...]:
    """The two labels in y, in sorted order."""
    found = _labels_in(_entries(y))
    if found <= {0, 1}:  # False and True are equal to these
        return (0, 1)
    if len(found) != 2:
        listed = ", ".join(sorted(map(repr, found))[:MOST_LISTED])
        more = ", …" if len(found) > MOST_LISTED else ""
        raise ValueError(
            f"y must hold two classes, but it has {len(found):,}: {listed}{more}. "
            "Keep the rows of two, or ask a question with two answers, as in y == 'Gentoo'."
        )
    has_text = any(isinstance(label, str) for label in found)
    return tuple(sorted(found, key=str) if has_text else sorted(found))


def as_classes(y: Any, classes: tuple[Any, ...]) -> Any:
    """1 for the second class, 0 for the first and NaN for a gap."""
    entries = _entries(y)
    first, second = classes
    if strangers := _labels_in(entries) - {first, second}:
        raise ValueError(f"y holds {strangers.pop()!r}, but the classes are {first!r} and {second!r}.")
    codes = {first: 0, second: 1}
    numbers = np.reshape([codes.get(entry, np.nan) for entry in entries.flat], entries.shape)
    if hasattr(y, "iloc"):  # keep the index, so that the rows can be checked against X's
        return type(y)(numbers, index=y.index)
    return numbers


def _entries(y: Any) -> Array:
    if isinstance(y, np.ma.MaskedArray):
        y = y.tolist()  # which gives None for a masked entry
    return np.atleast_1d(np.asarray(y, dtype=object))


def _labels_in(entries: Array) -> set[Any]:
    try:
        distinct = set(entries.flat)
    except TypeError:
        raise ValueError("y must be a single column, with one label for each row.") from None
    return {label for label in distinct if not is_missing(label)}


def is_series(data: Any) -> bool:
    return hasattr(data, "iloc") and data.ndim == 1


def is_missing(entry: Any) -> bool:
    """None, pandas.NA or NaN."""
    if entry is None or type(entry).__name__ == "NAType":
        return True
    return isinstance(entry, float | np.floating) and bool(np.isnan(entry))


def _named_columns(data: Any) -> list[tuple[Any, Any]]:
    """Each column with its name, or with None. A plain list or array gives nothing."""
    if is_series(data):
        return [(data.name, data)]
    if hasattr(data, "iloc") and list(data.columns) == list(range(data.shape[1])):
        return [(None, column) for _, column in data.items()]  # pandas numbers the columns that have no name
    if hasattr(data, "iloc") or isinstance(data, Mapping):
        return list(data.items())
    if isinstance(data, np.ndarray) and data.dtype.names:
        return [(name, data[name]) for name in data.dtype.names]
    if isinstance(data, list | tuple) and any(hasattr(kind, "iloc") for kind in set(map(type, data))):
        return [part for each in data for part in _named_columns(each) or [(None, each)]]
    return []


def _check_same_rows(parts: list[tuple[Any, Any]], what: str) -> None:
    indexes = [column.index for _, column in parts if is_series(column)]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise ValueError(
            f"{what} hold different rows of a table, or the same rows in different orders. Take them from "
            "one table, after any sorting or filtering. To pair them as they stand, add .to_numpy() to each."
        )


def _floats(data: Any, name: str) -> Array:
    """A fresh array of floats in one or two dimensions, with NaN for a gap."""
    wrong_shape = (
        f"{name} must be a list of numbers, an array with rows of one length, or columns of a table."
    )
    try:
        array = np.atleast_1d(np.asarray(data))
    except ValueError:
        raise ValueError(wrong_shape) from None
    if array.ndim > 2 or isinstance(data, str):
        raise ValueError(wrong_shape)

    kinds = set(map(type, array.flat)) if array.dtype == object else {array.dtype.type}
    if any(issubclass(kind, TIMES) for kind in kinds):
        raise ValueError(
            f"The column {name!r} holds dates or times, not plain numbers. For dates, use the time since the "
            "first, as in (t - t.min()).dt.total_seconds(). For durations, use t.dt.total_seconds()."
        )
    if any(issubclass(kind, complex | np.complexfloating) for kind in kinds):
        raise ValueError(f"The column {name!r} holds complex numbers. Use only real ones.")

    try:
        values = array.astype(float)
    except (TypeError, ValueError):
        values = np.reshape([_float(entry, name) for entry in array.ravel().tolist()], array.shape)
    if isinstance(data, np.ma.MaskedArray):
        values[np.ma.getmaskarray(data)] = np.nan
    if np.isinf(values).any():
        raise ValueError(f"The column {name!r} holds an infinite value. Correct it, or leave that row out.")
    return values


def _float(entry: Any, name: str) -> float:
    if is_missing(entry):
        return np.nan
    try:
        return float(entry)
    except (TypeError, ValueError):
        raise ValueError(
            f"The column {name!r} holds text, such as {entry!r}. Use only columns of numbers."
        ) from None
