"""The cost of a model on data: squared errors for a measurement, cross-entropy for a choice of two."""

import contextlib
import math
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ..arguments import Array, Function, Point
from ..differences import derivatives
from ..formats import plural, subscripted
from ..rounding import EPS, precision
from .columns import as_classes, columns, complete, held_out_data, one_for_each_row, two_classes
from .forms import check_form
from .matching import matched

LOWEST_LOG_ODDS = -700  # exp(710) is too large for a float
MANY_ROWS = 1000  # beyond this, a linear model's squared error is worked out on `condensed` rows


class CostOnData:
    """What both costs share: the data, the model h, and the penalty."""

    letter = "θ"
    _eps = 0.0
    _is_form_checked = False
    # Each cost supplies these two.
    cost_on: Function  # cost_on(theta, X, y) is the mean loss on those rows, with no penalty
    misses: Function  # misses(h, y) is each row's prediction minus its y, given the model's outputs h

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
        if not all(given is None or callable(given) for given in (model, features)):
            raise TypeError("model and features must be functions. Pass the name alone, as in model=f.")
        if model and features:
            raise ValueError("Give model or features, but not both: a model can make its own features.")
        self.model = model
        self.features = features
        self.penalty = _checked_penalty(penalty)
        self.columns, target = complete(X, self._as_numbers(y))
        self.X = self.columns.values
        self.y = target.values.ravel()
        self.held_out = None if held_out is None else held_out_data(held_out, self.columns, self._as_numbers)
        self.x_label = x_label or self.columns.label("x")
        self.y_label = y_label or target.label("y")
        self.feature_labels = self.columns.labels
        self._inputs = self._inputs_from(self.X)
        if features:
            complete(self._inputs, self.y)  # refuses a NaN
        self.names: list[str] = []  # a model of the user's own takes as many parameters as it is given
        if not model:
            self.start = np.zeros(self._inputs.shape[1])
            self.names = subscripted(self.letter, self.start.size, first=0)

    def __call__(self, theta: Point, rows: Any = None, *, penalty: float | None = None) -> float:
        theta = self._checked(theta)
        cost = self.cost_on(theta, *self._rows(rows))
        if strength := self._strength(penalty):  # the intercept θ₀ is not penalized
            cost += strength / 2 * float(theta[1:] @ theta[1:])
        return cost

    def grad(self, theta: Point, rows: Any = None, *, penalty: float | None = None) -> Array:
        theta = self._checked(theta)
        X, y = self._rows(rows)
        errors = self.misses(self.h(theta, X), y)
        gradient = self.mean_times_slopes(errors, theta, X)
        if strength := self._strength(penalty):
            gradient[1:] += strength * theta[1:]
        return gradient

    def training_cost(self, theta: Point) -> float:
        """J with no penalty."""
        return self.cost_on(self._checked(theta), *self._rows(None))

    def held_out_cost(self, theta: Point) -> float:
        """The cost on the held-out data, with no penalty."""
        if self.held_out is None:
            raise ValueError("This cost has no held-out data. Make it with held_out=(X, y).")
        X, y = self.held_out
        return self.cost_on(self._checked(theta), self._inputs_from(X), y)

    def h(self, theta: Array, X: Array) -> Array:
        """The model's output for each row."""
        if not self.model:
            return X.dot(theta)  # the first column is all ones, for θ₀
        try:
            predictions = self.model(theta.copy(), _as_given(X))
        except (LookupError, AttributeError) as error:
            error.add_note(
                "The model's x is a numpy array, with no names. With several features, x[:, 0] is the first."
            )
            raise
        return one_for_each_row(predictions, len(X), "The model")

    def mean_times_slopes(self, errors: Array, theta: Array, X: Array) -> Array:
        """1/m Σ errorᵢ ∂h(xᵢ)/∂θ. Both costs have this gradient, each with its own errors."""
        slopes = X
        if self.model:  # by differences, with a row for each row of X and a column for each parameter
            with np.errstate(all="ignore"):
                found = derivatives(
                    lambda at: self.h(at, X), theta, self.h(theta, X), self.eps_of_model(theta)
                )
            slopes = np.array([each.slope for each in found]).T
        return errors.dot(slopes) / len(errors)

    def eps_of_model(self, theta: Array) -> float:
        """The share of h that is lost in rounding. It is measured once, near the first θ."""
        with contextlib.suppress(Exception):  # the run itself never went there
            self._eps = self._eps or precision(lambda at: self.h(at, self.X), theta)
        return self._eps or EPS

    def predict(self, theta: Point, X: Any) -> Array:
        """h on new data. Named columns are matched to the features by name."""
        if not (type(X) is np.ndarray and X.dtype == float and X.shape[1:] == self.X.shape[1:]):
            X, _ = matched(X, self.columns)
        return self.h(self._checked(theta), self._inputs_from(X))

    def _inputs_from(self, X: Array) -> Array:
        """What h takes. For a linear model that is a column of ones, and then one for each feature."""
        if self.model:
            return X
        table = self.features(_as_given(X)) if self.features else X
        if not isinstance(table, np.ndarray) or table.ndim != 2:
            table = columns(table, "features(x)").values
        if len(table) != len(X):
            raise ValueError(
                f"features(x) returned {plural(len(table), 'row')} for {plural(len(X), 'row')} of data. "
                "Give a column for each feature, as np.column_stack([x, x**2]) does."
            )
        return np.array([np.ones(len(X)), *table.T]).T  # each column in one piece, for quick sums

    def _rows(self, rows: Any) -> tuple[Array, Array]:
        if rows is None:
            return self._inputs, self.y
        return np.atleast_2d(self._inputs[rows]), np.atleast_1d(self.y[rows])

    def _checked(self, theta: Point) -> Array:
        theta = np.asarray(theta, dtype=float).ravel()
        if self.model and not self._is_form_checked:
            check_form(self.model, theta, _as_given(self.X))
            self._is_form_checked = True
        if not self.model and theta.size != self.start.size:
            raise ValueError(
                f"θ needs {self.start.size} numbers, the intercept and then a slope for each feature, "
                f"but it has {theta.size}."
            )
        return theta

    def _strength(self, penalty: float | None) -> float:
        return self.penalty if penalty is None else _checked_penalty(penalty)

    def _as_numbers(self, y: Any) -> Any:
        return y


class MeanSquaredError(CostOnData):
    """J(θ) = 1/(2m) Σ (h(xᵢ) − yᵢ)², where h(x) = θ₀ + θ₁x₁ + θ₂x₂ + …

    X is one column of numbers, or a table with a column for each feature. For a curve, give h itself as
    `model(theta, x)`, or give `features(x)`, which makes the columns x₁, x₂, … from x.
    `held_out=(X, y)` is data to judge θ on, which descent never sees. `penalty=λ` adds (λ/2)(θ₁² + θ₂² + …).
    Labels for plots come from pandas column names, unless you give `x_label` and `y_label`.
    """

    def cost_on(self, theta: Array, X: Array, y: Array) -> float:
        errors = self.h(theta, X) - y
        return float(errors.dot(errors)) / (2 * len(y))

    def misses(self, h: Array, y: Array) -> Array:
        return h - y

    def __repr__(self) -> str:
        return f"The mean squared error of {self.y_label}, over {len(self.y):,} rows"

    # What a linear model has besides. Descent never uses the least-squares answer; pictures do.

    @property
    def hessian(self) -> Array:
        """The second derivatives of J, which for a linear model are the same everywhere."""
        A, _ = self._as_least_squares()
        return A.T @ A

    @property
    def minima(self) -> tuple[Array]:
        A, b = self._as_least_squares()
        sizes = np.linalg.norm(A, axis=0)  # columns of one size lose the fewest digits
        sizes[sizes == 0] = 1
        return (np.linalg.lstsq(A / sizes, b, rcond=None)[0] / sizes,)

    def _as_least_squares(self) -> tuple[Array, Array]:
        """A and b, such that J = |Aθ − b|² / 2. The penalty is one more error for each slope: √λ θⱼ − 0."""
        if self.model:
            raise AttributeError("With model=, there is no formula for the hessian or the minima.")
        X, y = self._rows(None)
        A = X / math.sqrt(len(y))
        extra = math.sqrt(self.penalty) * np.eye(A.shape[1])[1:]
        return np.vstack([A, extra]), np.append(y / math.sqrt(len(y)), np.zeros(len(extra)))

    # The shortcut for many rows.

    def _rows(self, rows: Any) -> tuple[Array, Array]:
        if rows is None and not self.model and len(self.y) > MANY_ROWS:
            return self._condensed
        return super()._rows(rows)

    @cached_property
    def _condensed(self) -> tuple[Array, Array]:
        """A few rows with the same means and covariances as all of them.

        A line's mean squared error depends on nothing else, so the same formula gives the same J on these.
        """
        data = np.array([*self._inputs.T, self.y]).T
        means = data.mean(axis=0)
        data -= means
        drift = data.mean(axis=0)  # what rounding left in the means, which matters far from zero
        data -= drift
        spread = np.asarray(np.linalg.qr(data, mode="r"))
        spread *= math.sqrt(len(spread) / len(data))
        rows = means + (drift + np.vstack([spread, -spread]))
        return rows[:, :-1].copy(), rows[:, -1].copy()


class CrossEntropy(CostOnData):
    """J(θ) = −1/m Σ [yᵢ log pᵢ + (1 − yᵢ) log(1 − pᵢ)], where p = sigmoid(h(x)) and h(x) = θ₀ + θ₁x₁ + …

    y holds 0 and 1, False and True, or any two labels. `classes` lists them in sorted order, and p is the
    probability of the second. The keywords are those of MeanSquaredError; a `model` gives h, the log odds.
    """

    def __init__(self, X: Any, y: Any, *, y_label: str | None = None, **keywords: Any) -> None:
        self.classes = two_classes(y)
        second = self.classes[1] if isinstance(self.classes[1], str) else f"class {self.classes[1]}"
        super().__init__(X, y, y_label=y_label or f"probability of {second}", **keywords)

    def log_odds(self, theta: Point, X: Any) -> Array:
        return super().predict(theta, X)

    def predict(self, theta: Point, X: Any) -> Array:
        return sigmoid(self.log_odds(theta, X))

    def cost_on(self, theta: Array, X: Array, y: Array) -> float:
        # A row costs −log(the probability given to its own class), which is log(1 + exp(against)).
        against = (1 - 2 * y) * self.h(theta, X)
        return float(np.mean(softplus(against)))

    def misses(self, h: Array, y: Array) -> Array:
        sign = 1 - 2 * y
        return sign * sigmoid(sign * h)  # p − y, even where p would round to 1

    def __repr__(self) -> str:
        return f"The cross-entropy of {self.classes[1]} against {self.classes[0]}, over {len(self.y):,} rows"

    def _as_numbers(self, y: Any) -> Any:
        return as_classes(y, self.classes)


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-np.maximum(z, LOWEST_LOG_ODDS)))


def softplus(z: Array) -> Array:
    """log(1 + exp(z)), in a form that can't overflow."""
    return np.maximum(z, 0) + np.log1p(np.exp(-abs(z)))


def _as_given(X: Array) -> Array:
    """A copy, so that nobody can alter the data. A lone feature is flat, so that a formula in x is too."""
    return X[:, 0].copy() if X.shape[1] == 1 else X.copy()


def _checked_penalty(penalty: Any) -> float:
    if not isinstance(penalty, Real) or not 0 <= float(penalty) < math.inf:
        raise ValueError(f"penalty must be 0 or a positive, finite number such as 0.1, not {penalty!r}.")
    return float(penalty)
