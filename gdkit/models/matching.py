"""Put new data in the order of a model's features, by name wherever both have names."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arguments import Array
from .columns import Columns, columns, is_series
from .labels import transformed


def matched(X: Any, fitted: Columns) -> tuple[Array, bool]:
    """X with a column for each of the fitted features, and whether it was given as a single row."""
    features, labels, named = fitted.names, fitted.labels, fitted.named
    if is_series(X) and _is_row(X, features):
        X = X.to_dict()
    if named:
        X = _without_other_columns(X, features)
    single = _is_single(X, features)
    if single and isinstance(X, Mapping):
        X = {name: [value] for name, value in X.items()}
    elif single:
        X = np.reshape(np.asarray(X), (1, -1))

    given = columns(X, "x")
    if named and given.named:
        return given.values[:, _order(given, features, labels)], single
    if len(given.names) != len(features):
        raise ValueError(f"Give a value for each of {', '.join(features)}, in that order.")
    return given.values, single


def _order(given: Columns, features: list[str], labels: list[str]) -> list[int]:
    """Where each feature is among the given columns."""
    if given.names == features:
        order = list(range(len(features)))
    elif sorted(given.names) == sorted(set(features)) == sorted(features):
        order = [given.names.index(name) for name in features]
    else:
        raise ValueError(
            f"This model needs the columns {features}, but it was given {given.names}. Use those "
            "names, or give plain numbers in that order."
        )
    for name, label, i in zip(features, labels, order, strict=True):
        if label == transformed(name) and given.labels[i] != label:
            raise ValueError(
                f"This model used {label}, not {name} as it was read. Do the same arithmetic on the new "
                "values, and give them as plain numbers."
            )
    return order


def _without_other_columns(X: Any, features: list[str]) -> Any:
    """They may hold text. A table with none of the features is left whole, for the error to describe."""
    if not isinstance(X, Mapping) and not hasattr(X, "columns"):
        return X
    wanted = [name for name in X if str(name) in features]
    if not wanted:
        return X
    if isinstance(X, Mapping):
        return {name: X[name] for name in wanted}
    return X.loc[:, X.columns.isin(wanted)]


def _is_single(X: Any, features: list[str]) -> bool:
    if isinstance(X, Mapping):
        return all(np.ndim(value) == 0 for value in X.values())
    if isinstance(X, list | tuple) and any(map(is_series, X)):
        return False
    if is_series(X) and isinstance(X.name, str):
        return False
    return np.ndim(X) == 0 or (np.ndim(X) == 1 and len(features) > 1)


def _is_row(series: Any, features: list[str]) -> bool:
    """A row of a table has the columns' names as its index. A column has a name of its own."""
    if series.index.dtype.kind != "O" or str(series.name) in features:
        return False
    return len(features) > 1 or features[0] in series.index or series.name is None
