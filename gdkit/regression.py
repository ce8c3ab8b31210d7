"""The cost of a straight line through data."""

from functools import cached_property
from typing import Any

import numpy as np

from . import inputs
from .gradients import subscripted
from .inputs import Array, Point
from .labels import column_label


class MeanSquaredError:
    """J(θ) = 1/(2m) Σ (h(xᵢ) − yᵢ)², where h(x) = θ₀ + θ₁x₁ + θ₂x₂ + …

    X is one column of numbers, or a table with a column for each feature. Labels for plots come from
    pandas column names, unless you give `x_label` and `y_label`.
    """

    def __init__(self, X: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None) -> None:
        self.x_label, self.y_label = x_label or column_label(X, "x"), y_label or column_label(y, "y")
        X, y = np.atleast_1d(inputs.numbers(X, "X"), inputs.numbers(y, "y"))
        if X.ndim > 2 or y.size != len(y):
            raise ValueError(
                f"X has shape {X.shape} and y has shape {y.shape}. Give X one row for each measurement "
                "and one column for each feature, and y a single column."
            )
        if len(X) != len(y):
            raise ValueError(f"X has {len(X)} rows but y has {len(y)}. Give one y for each row of X.")
        self.X, self.y = X.reshape(len(X), -1), y.ravel()
        self.names = subscripted("θ", self.X.shape[1] + 1, first=0)
        self.start = np.zeros(len(self.names))

        # The errors are A θ − b, with a row for each measurement. A rotation (QR) squeezes the m rows into
        # a few with the same sum of squares, so a step takes no longer on a million rows than on ten.
        # Taking the means out first keeps every digit when the data are far from zero, as years are.
        data = np.column_stack([self.X, self.y])
        means = data.mean(axis=0)
        data -= means
        drift = data.mean(axis=0)  # what rounding left in the means
        spread = np.linalg.qr(data - drift, mode="r") / np.sqrt(len(data))
        rows = np.block([[1, means + drift], [np.zeros((len(spread), 1)), spread]])
        self._A, self._b = rows[:, :-1].copy(), rows[:, -1].copy()

    def __call__(self, theta: Point) -> float:
        errors = self._errors(theta)
        return float(errors.dot(errors)) / 2

    def grad(self, theta: Point, rows: Any = None) -> Array:
        """The gradient over all the data, or over just the given rows (a minibatch)."""
        if rows is None:
            return self._errors(theta).dot(self._A)
        errors = self.predict(theta, self.X[rows]) - self.y[rows]
        return np.append(errors.sum(), errors @ self.X[rows]) / len(errors)

    def predict(self, theta: Point, X: Array) -> Array:
        theta = self._checked(theta)
        return theta[0] + X @ theta[1:]

    @cached_property
    def hessian(self) -> Array:
        """The second derivatives of J, which are the same everywhere."""
        return self._A.T @ self._A

    @cached_property
    def minima(self) -> tuple[Array]:
        """The least-squares answer. Pictures use it to frame the view; descent never sees it."""
        sizes = np.linalg.norm(self._A, axis=0)
        sizes[sizes == 0] = 1
        return (np.linalg.lstsq(self._A / sizes, self._b, rcond=None)[0] / sizes,)

    def _errors(self, theta: Point) -> Array:
        fits = type(theta) is np.ndarray and theta.shape == self.start.shape
        return self._A.dot(theta if fits else self._checked(theta)) - self._b

    def _checked(self, theta: Point) -> Array:
        theta = np.asarray(theta, dtype=float).ravel()
        if theta.size != len(self.names):
            raise ValueError(
                f"θ needs {len(self.names)} numbers, the intercept and then a slope for each feature, "
                f"but it has {theta.size}."
            )
        return theta

    def __repr__(self) -> str:
        return f"The mean squared error of {self.y_label}, over {len(self.y):,} rows"
