"""The data behind a cost. Any cost can be drawn over its data, if it has these three attributes:

    J.X                  one column of numbers, or a table with a column for each feature
    J.y                  one number for each row
    J.predict(theta, X)  one prediction for each row of an X that is laid out as J.X is

docs/api.md lists the optional ones, under "Costs".
"""

import inspect
from typing import Any

import numpy as np

from ..arguments import Array, Function
from ..columns import complete, held_out_data, one_for_each_row
from ..formats import letter_of

SUREST = 1e-15  # a probability is kept this far from 0 and 1, so that its odds are finite


def has_data(J: Any) -> bool:
    if not all(hasattr(J, name) for name in ("X", "y", "predict")):
        return False
    try:
        inspect.signature(J.predict).bind("theta", "X")
    except TypeError:  # some other predict, such as scikit-learn's predict(X)
        return False
    return True


class Data:
    """What J offers, checked, and with a default for whatever is optional."""

    def __init__(self, J: Any) -> None:
        features, target = complete(J.X, J.y)
        self.J = J
        self.X = features.values
        self.y = target.values.ravel()
        self.letter = letter_of(J)
        self.is_flat = np.ndim(J.X) == 1
        self.x_label = getattr(J, "x_label", features.label("x"))
        self.y_label = getattr(J, "y_label", target.label("y"))
        self.feature_labels = getattr(J, "feature_labels", features.labels)
        self.classes = [str(name) for name in getattr(J, "classes", ())]
        self.held_X = self.X[:0]
        self.held_y = self.y[:0]
        if getattr(J, "held_out", None) is not None:
            self.held_X, self.held_y = held_out_data(J.held_out, features)
        self.all_X = np.vstack([self.X, self.held_X])
        self.all_y = np.append(self.y, self.held_y)
        if self.classes and (len(self.classes) != 2 or not np.isin(self.all_y, (0, 1)).all()):
            raise ValueError(
                "J.classes must be two names, and J.y must hold 0 for the first, 1 for the other."
            )

    def predict(self, theta: Array, X: Array) -> Array:
        return self._ask(self.J.predict, theta, X)

    def log_odds(self, theta: Array, X: Array) -> Array:
        """Positive where the second class is the likelier."""
        if hasattr(self.J, "log_odds"):
            return self._ask(self.J.log_odds, theta, X)
        p = self.predict(theta, X).clip(SUREST, 1 - SUREST)
        return np.log(p / (1 - p))

    def _ask(self, function: Function, theta: Array, X: Array) -> Array:
        given = X[:, 0] if self.is_flat else X
        try:
            with np.errstate(all="ignore"):
                values = function(theta.copy(), given.copy())
        except ArithmeticError:  # math.exp overflows where np.exp gives inf
            return np.full(len(X), np.nan)
        return one_for_each_row(values, len(X), "J.predict")


def thinned(m: int, most: int = 1000) -> np.ndarray:
    """Which of m rows to draw. More dots would add time and hide each other."""
    if m <= most:
        return np.arange(m)
    return np.random.default_rng(0).choice(m, most, replace=False)
