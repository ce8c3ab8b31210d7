"""What the costs in models.py share: their data, their names, and the checks on what they are handed."""

import math
from abc import ABC, abstractmethod
from numbers import Real
from typing import Any

import numpy as np

from .arguments import Array, Function, Point
from .columns import Columns, columns, complete
from .formats import plural, subscripted

ALL_ROWS = None


class CostOnData(ABC):
    letter = "θ"  # names the parameters of a model that takes any number of them

    def __init__(
        self,
        X: Any,
        y: Any,
        held_out: tuple[Any, Any] | None,
        penalty: float,
        x_label: str | None,
        y_label: str | None,
        as_numbers: Function = lambda y: y,
    ) -> None:
        features, target = complete(X, as_numbers(y))
        self.X = features.values
        self.y = target.values.ravel()
        self.held_out = None if held_out is None else checked_held_out(held_out, features, as_numbers)
        self.penalty = _checked_penalty(penalty)
        self.x_label = x_label or features.label("x")
        self.y_label = y_label or target.label("y")
        self.feature_labels = features.labels
        self.names: list[str] = []
        self._size: int | None = None

    @abstractmethod
    def cost_on(self, theta: Array, X: Array, y: Array) -> float:
        """The cost on these data, with no penalty."""

    def held_out_cost(self, theta: Point) -> float:
        """The cost on the held-out data, with no penalty."""
        if self.held_out is None:
            raise ValueError("This cost has no held-out data. Make it with held_out=(X, y).")
        return self.cost_on(self._checked(theta), *self.held_out)

    def _name_parameters(self, model: Function | None = None, features: Function | None = None) -> None:
        """A linear model has an intercept, and a slope for each column. Others take what they are given."""
        if not all(given is None or callable(given) for given in (model, features)):
            raise TypeError("model and features must be functions. Pass the name alone, as in model=f.")
        if model and features:
            raise ValueError("Give model or features, but not both: a model can make its own features.")
        if model:
            return
        table = self.X
        if features:
            table = complete(design_matrix(features, self.X), self.y)[0].values
        self._size = table.shape[1] + 1
        self.names = subscripted(self.letter, self._size, first=0)
        self.start = np.zeros(self._size)

    def _checked(self, theta: Point) -> Array:
        theta = np.asarray(theta, dtype=float).ravel()
        if self._size is not None and theta.size != self._size:
            raise ValueError(
                f"θ needs {self._size} numbers, the intercept and then a slope for each feature, "
                f"but it has {theta.size}."
            )
        return theta

    def _table(self, X: Any) -> Array:
        """X with a row for each prediction. It may come as one row, or as the values of a lone feature."""
        table = np.asarray(X, dtype=float)
        count = self.X.shape[1]
        if table.ndim < 2:
            table = table.reshape((-1, 1) if count == 1 else (1, -1))
        if table.shape[1] != count:
            raise ValueError(f"X needs {plural(count, 'column')}, as the data have, not {table.shape[1]}.")
        return table

    def _batch(self, rows: Any) -> tuple[Array, Array]:
        if rows is ALL_ROWS:
            return self.X, self.y
        return self._table(self.X[rows]), np.atleast_1d(self.y[rows])

    def _strength(self, penalty: float | None) -> float:
        return self.penalty if penalty is None else _checked_penalty(penalty)


def checked_held_out(pair: Any, training: Columns, as_numbers: Function = lambda y: y) -> tuple[Array, Array]:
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


def predictions(model: Function, theta: Array, X: Array) -> Array:
    """Someone's model on the rows of X. It gets copies, so it can't alter the data."""
    return one_for_each_row(model(theta.copy(), _as_given(X)), len(X), "The model")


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
        f"{source} returned {got} for {plural(m, 'row')} of data. It is called with (theta, x), "
        f"and must return one prediction for each row: shape ({m},)."
    )


def design_matrix(features: Function | None, X: Array) -> Array:
    """The columns that a linear model's slopes multiply."""
    if features is None:
        return X
    made = features(_as_given(X))
    table = made if isinstance(made, np.ndarray) and made.ndim == 2 else columns(made, "features(x)").values
    if len(table) != len(X):
        raise ValueError(
            f"features(x) returned {plural(len(table), 'row')} for {plural(len(X), 'row')} of data. "
            "Give a column for each feature, as np.column_stack([x, x**2]) does."
        )
    return table


def _as_given(X: Array) -> Array:
    """A lone feature is a flat array, so that a formula in x gives a flat array too."""
    return X[:, 0].copy() if X.shape[1] == 1 else X.copy()


def _checked_penalty(penalty: Any) -> float:
    if not isinstance(penalty, Real) or not 0 <= float(penalty) < math.inf:
        raise ValueError(f"penalty must be 0 or a positive, finite number such as 0.1, not {penalty!r}.")
    return float(penalty)
