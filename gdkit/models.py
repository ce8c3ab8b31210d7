"""The cost of a model on data: squared errors for a measurement, cross-entropy for a choice of two."""

from functools import cached_property
from typing import Any

import numpy as np

from .support.arguments import Array, Function, Point
from .support.classes import Classes
from .support.model_slopes import model_slopes
from .support.on_data import ALL_ROWS, CostOnData, design_matrix, predictions
from .support.squeezed import SqueezedErrors

LOWEST_LOG_ODDS = -700  # exp(710) is too large for a float


class MeanSquaredError(CostOnData):
    """J(θ) = 1/(2m) Σ (h(xᵢ) − yᵢ)², where h(x) = θ₀ + θ₁x₁ + θ₂x₂ + …

    X is one column of numbers, or a table with a column for each feature. For a curve, give h itself as
    `model(theta, x)`, or give `features(x)`, which makes the columns x₁, x₂, … from x.
    `held_out=(X, y)` is data to judge θ on, which descent never sees. `penalty` is the λ of `ridge`.
    Labels for plots come from pandas column names, unless you give `x_label` and `y_label`.
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        *,
        model: Function | None = None,
        features: Function | None = None,
        held_out: tuple[Any, Any] | None = None,
        penalty: float = 0,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        super().__init__(X, y, held_out, penalty, x_label, y_label)
        self.model = model
        self.features = features
        self._name_parameters(model, features)

    # The formulas of lesson 4.

    def predict(self, theta: Point, X: Any) -> Array:
        theta = self._checked(theta)
        if self.model:
            return predictions(self.model, theta, self._table(X))
        return theta[0] + self._columns(X) @ theta[1:]

    def cost_on(self, theta: Array, X: Array, y: Array) -> float:
        errors = self.predict(theta, X) - y
        return float(np.mean(errors**2) / 2)

    def grad_on(self, theta: Array, X: Array, y: Array) -> Array:
        errors = self.predict(theta, X) - y
        if self.model:  # with no formula for ∂h/∂θ, measure it
            return model_slopes(self.model, theta, X, y) @ errors / len(errors)
        return linear_gradient(errors, self._columns(X))

    # For a linear model, a summary of the data gives the same numbers, as quickly for a million rows as ten.

    def __call__(self, theta: Point, rows: Any = ALL_ROWS, *, penalty: float | None = None) -> float:
        theta = self._checked(theta)
        if self.model or rows is not ALL_ROWS:
            cost = self.cost_on(theta, *self._batch(rows))
        else:
            cost = self._summary.cost(theta)
        return cost + ridge(theta, self._strength(penalty))

    def grad(self, theta: Point, rows: Any = ALL_ROWS, *, penalty: float | None = None) -> Array:
        theta = self._checked(theta)
        if self.model or rows is not ALL_ROWS:
            gradient = self.grad_on(theta, *self._batch(rows))
        else:
            gradient = self._summary.grad(theta)
        return gradient + ridge_gradient(theta, self._strength(penalty))

    @property
    def hessian(self) -> Array:
        """The second derivatives of J, which for a linear model are the same everywhere."""
        return self._summary.hessian(self.penalty)

    @property
    def minima(self) -> tuple[Array]:
        """A linear model's least-squares answer. Pictures use it to frame the view; descent never sees it."""
        return (self._summary.minimum(self.penalty),)

    @cached_property
    def _summary(self) -> SqueezedErrors:
        if self.model:
            raise AttributeError("With model=, there is no formula for the hessian or the minima.")
        return SqueezedErrors(self._columns(self.X), self.y)

    def _columns(self, X: Any) -> Array:
        return design_matrix(self.features, self._table(X))

    def __repr__(self) -> str:
        return f"The mean squared error of {self.y_label}, over {len(self.y):,} rows"


class CrossEntropy(CostOnData):
    """J(θ) = −1/m Σ [yᵢ log pᵢ + (1 − yᵢ) log(1 − pᵢ)], where p = sigmoid(θ₀ + θ₁x₁ + θ₂x₂ + …)

    y holds 0 and 1, False and True, or any two labels. `classes` lists them in sorted order, and p is the
    probability of the second. The other arguments are those of MeanSquaredError.
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        *,
        held_out: tuple[Any, Any] | None = None,
        penalty: float = 0,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        classes = Classes(y)
        super().__init__(X, y, held_out, penalty, x_label, y_label or classes.label, classes.as_numbers)
        self.classes = classes.names
        self._name_parameters()

    def log_odds(self, theta: Point, X: Any) -> Array:
        theta = self._checked(theta)
        return theta[0] + self._table(X).dot(theta[1:])

    def predict(self, theta: Point, X: Any) -> Array:
        return sigmoid(self.log_odds(theta, X))

    def cost_on(self, theta: Array, X: Array, y: Array) -> float:
        # A row costs −log(the probability given to its own class), which is log(1 + exp(against)).
        against = (1 - 2 * y) * self.log_odds(theta, X)
        return float(np.mean(softplus(against)))

    def grad_on(self, theta: Array, X: Array, y: Array) -> Array:
        sign = 1 - 2 * y
        errors = sign * sigmoid(sign * self.log_odds(theta, X))  # p − y, even where p would round to 1
        return linear_gradient(errors, X)

    def __call__(self, theta: Point, rows: Any = ALL_ROWS, *, penalty: float | None = None) -> float:
        theta = self._checked(theta)
        return self.cost_on(theta, *self._batch(rows)) + ridge(theta, self._strength(penalty))

    def grad(self, theta: Point, rows: Any = ALL_ROWS, *, penalty: float | None = None) -> Array:
        theta = self._checked(theta)
        return self.grad_on(theta, *self._batch(rows)) + ridge_gradient(theta, self._strength(penalty))

    def __repr__(self) -> str:
        return f"The cross-entropy of {self.classes[1]} against {self.classes[0]}, over {len(self.y):,} rows"


def linear_gradient(errors: Array, X: Array) -> Array:
    """Both costs have this gradient. Only the prediction inside the errors differs."""
    by_intercept = np.mean(errors)
    by_slopes = errors @ X / len(errors)
    return np.append(by_intercept, by_slopes)


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-np.maximum(z, LOWEST_LOG_ODDS)))


def softplus(z: Array) -> Array:
    """log(1 + exp(z)), in a form that can't overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))


def ridge(theta: Array, penalty: float) -> float:
    """(λ/2)(θ₁² + θ₂² + …), a charge for large parameters. The intercept θ₀ goes free."""
    if penalty == 0:
        return 0.0
    return penalty / 2 * float(theta[1:] @ theta[1:])


def ridge_gradient(theta: Array, penalty: float) -> Array:
    gradient = penalty * theta
    gradient[0] = 0
    return gradient
