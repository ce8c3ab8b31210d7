"""The cost of a model on data."""

from functools import cached_property
from typing import Any

import numpy as np

from .support.arguments import Array, Point
from .support.columns import complete
from .support.formats import subscripted
from .support.squeezed import SqueezedErrors


class MeanSquaredError:
    """J(θ) = 1/(2m) Σ (h(xᵢ) − yᵢ)², where h(x) = θ₀ + θ₁x₁ + θ₂x₂ + …

    X is one column of numbers, or a table with a column for each feature. Labels for plots come from
    pandas column names, unless you give `x_label` and `y_label`.
    """

    def __init__(self, X: Any, y: Any, *, x_label: str | None = None, y_label: str | None = None) -> None:
        features, target = complete(X, y)
        self.X = features.values
        self.y = target.values.ravel()
        self.x_label = x_label or features.label("x")
        self.y_label = y_label or target.label("y")
        self.names = subscripted("θ", self.X.shape[1] + 1, first=0)
        self.start = np.zeros(len(self.names))

    # The formulas of lesson 4, on the given rows of the data.

    def predict(self, theta: Point, X: Array) -> Array:
        theta = self._checked(theta)
        return theta[0] + X @ theta[1:]

    def cost_on(self, theta: Point, rows: Any) -> float:
        errors = self.predict(theta, self.X[rows]) - self.y[rows]
        return float(np.mean(errors**2) / 2)

    def grad_on(self, theta: Point, rows: Any) -> Array:
        errors = self.predict(theta, self.X[rows]) - self.y[rows]
        by_intercept = np.mean(errors)
        by_slopes = errors @ self.X[rows] / len(errors)
        return np.append(by_intercept, by_slopes)

    # On all the rows, a summary of the data gives the same numbers, as quickly for a million as for ten.

    def __call__(self, theta: Point, rows: Any = None) -> float:
        if rows is not None:
            return self.cost_on(theta, rows)
        return self._summary.cost(self._checked(theta))

    def grad(self, theta: Point, rows: Any = None) -> Array:
        if rows is not None:
            return self.grad_on(theta, rows)
        return self._summary.grad(self._checked(theta))

    @cached_property
    def _summary(self) -> SqueezedErrors:
        return SqueezedErrors(self.X, self.y)

    @property
    def hessian(self) -> Array:
        """The second derivatives of J, which are the same everywhere."""
        return self._summary.hessian

    @property
    def minima(self) -> tuple[Array]:
        """The least-squares answer. Pictures use it to frame the view; descent never sees it."""
        return (self._summary.minimum,)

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
