"""What `regress` returns: the line or curve in the data's own units, and how far to trust it."""

import math
from dataclasses import dataclass
from functools import cached_property, partial
from html import escape
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..advice.retry import even_scale
from ..arguments import Array, Function, Keywords, Point
from ..drawing.data import thinned
from ..drawing.figures import name_axes
from ..explorer import Explorer, explore
from ..formats import as_typed, number, plural, plus_or_minus
from ..models import MeanSquaredError
from ..models.columns import Columns
from ..models.matching import matched
from ..rounding import EPS
from ..run import Run

EXACT = 1e-12  # residuals under this share of y's spread are only what the search left
MOST_IN_A_KEY = 6  # parameters
POOR = 0.1  # a curve with a lower R² has most likely missed the data
ACCURACY = 1e-9  # of a converged line, as a share of y's spread


class Data(NamedTuple):
    X: Array  # these three have only the rows that were used
    y: Array
    sigma: Array | None
    features: Columns  # these two are as they were given
    target: Columns

    @property
    def y_label(self) -> str:
        return self.target.labels[0]


@dataclass(repr=False, eq=False)
class Fit:
    data: Data
    run: Run  # for a line, on the standardized data
    coefficients: Array
    covariance: Array  # of the coefficients. With no sigma, it is for a scatter of 1.
    curve: Function
    method: str
    doubt: str  # why it has not converged
    condition: float = math.nan
    formula: str = ""  # for a curve

    def __post_init__(self) -> None:
        self.converged = self.run.outcome == "converged"
        self.model = self.run.objective.J.model
        self.labels = [*self.data.features.labels, self.data.y_label]
        self.dropped = len(self.data.target.values) - len(self.data.y)
        self.degrees_of_freedom = len(self.data.y) - len(self.coefficients)

    @cached_property
    def residuals(self) -> Array:
        """Measured minus predicted, for each row that was used."""
        X, y = self.data.X, self.data.y
        residuals = y - self.curve(X)
        size = abs(y).max() + (0 if self.model else abs(X).max(axis=0) @ abs(self.coefficients[1:]))
        is_exact = self.converged and abs(residuals).max() <= EXACT * y.std() + 4 * EPS * size
        return 0 * residuals if is_exact else residuals  # a plot of rounding errors would look like a pattern

    @property
    def r_squared(self) -> float:
        """The share of y's variance that the fit explains. With sigma, each row is weighted by 1/sigma²."""
        y, sigma = self.data.y, self.data.sigma
        mean = partial(np.average, weights=None if sigma is None else sigma**-2)
        return float(1 - mean(self.residuals**2) / mean((y - mean(y)) ** 2)) if np.ptp(y) else math.nan

    @property
    def reduced_chi_squared(self) -> float:
        """χ² for each degree of freedom. With no sigma, it is the variance of the scatter."""
        errors = self.residuals / (1 if self.data.sigma is None else self.data.sigma)
        return float(errors @ errors / (self.degrees_of_freedom or math.nan))

    @property
    def standard_errors(self) -> Array:
        """The uncertainty of each coefficient: from sigma, or else from the scatter. NaN if it is unknown."""
        variance = self.reduced_chi_squared if self.data.sigma is None else 1
        return np.sqrt(self.covariance.diagonal() * (variance if self.converged else math.nan))

    def predict(self, X: Any) -> Point:
        """The fit's value for each row of X. One number, or one row, gives one number."""
        values, single = matched(X, self.data.features)
        return float(self.curve(values)[0]) if single else self.curve(values)

    def explore(self) -> Explorer:
        """Gradient descent on this fit's cost, with a slider for α."""
        run, objective = self.run, self.run.objective
        if run.alpha is None:
            return explore(objective.J, objective.start, scale=even_scale(objective))
        alpha, steps = float(f"{run.alpha:.2g}"), int(np.clip(run.steps, 60, 300))
        return explore(
            objective.J, objective.start, alpha=alpha, optimizer=run.settings["optimizer"], max_steps=steps
        )

    def _equation(self) -> str:
        *x_labels, y_label = self.labels
        if self.model:
            return f"{y_label} = {self.formula}"
        # Each term's size beside y's spread. Far from zero (years, Unix times) the terms nearly cancel,
        # and it takes more digits to use them.
        shares = abs(self.coefficients) * np.append(1, abs(self.data.X).max(axis=0)) / self.data.y.std()
        digits = min(6 + int(math.log10(max(shares[1:].max() / 2, 1))), 15)
        intercept, *slopes = np.where(shares > max(ACCURACY, 8 * EPS * shares.max()), self.coefficients, 0)
        terms = (
            f" {'−' if b < 0 else '+'} {number(abs(b), digits)} × {x}"
            for b, x in zip(slopes, x_labels, strict=True)
        )
        return f"{y_label} = {number(intercept, digits)}{''.join(terms)}"

    def _warning(self) -> str:
        """A search can converge, and have small standard errors, in a valley far from the right one."""
        if self.doubt:
            return f"Not converged, so don't trust these values. {self.doubt}"
        if self.model and self.r_squared < POOR and np.ptp(self.curve(self.data.X)):
            how = "hardly" if self.r_squared > 0 else "no"
            return f"The curve fits {how} better than a level line. Try another start, or another model."
        return ""

    def _lines(self) -> list[str]:
        data = self.data
        warning = self._warning()
        lines = [warning, self._equation()] if warning else [self._equation()]
        names = (
            self.run.objective.names
            if self.model
            else ["intercept", *(f"slope for {x}" for x in self.labels[:-1])]
        )
        for name, value, error in zip(names, self.coefficients, self.standard_errors, strict=True):
            if error > 0:
                lines.append(f"{name} = {plus_or_minus(value, error)} (standard error)")
            elif self.model:
                lines.append(f"{name} = {number(value, 6)}")
        if data.sigma is not None and self.degrees_of_freedom:
            chi_squared = number(self.reduced_chi_squared, 3)
            lines.append(
                f"χ² per degree of freedom = {chi_squared} (about 1 if the model and sigma are right)."
            )
        elif self.converged and data.sigma is None and not self.residuals.any():
            spare = (
                "so the standard errors are 0"
                if self.degrees_of_freedom
                else "as it must. Standard errors need more rows"
            )
            lines.append(f"The fit passes through every point, {spare}.")
        files = " and ".join(dict.fromkeys(data.features.sources + data.target.sources))
        rows = plural(len(data.y), "row") + (f" of {files}" if files else "")
        left_out = f"; {plural(self.dropped, 'row')} with a missing value left out" if self.dropped else ""
        lines.append(f"R² = {self.r_squared:.4f}, from {rows}{left_out}.")
        return [*lines, self.method if warning else f"{self.method} It converged."]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        first, *rest = map(escape, self._lines())
        return as_typed(
            f'<p style="white-space: pre-wrap"><strong>{first}</strong></p><p>{"<br>".join(rest)}</p>'
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        self.plot()
        plot.show("The fit, and its residuals. If they make a pattern, the model has the wrong shape.")

    def plot(self) -> tuple[Axes, Axes]:
        """Draw the fit and its residuals, in the data's units. Returns the two Axes."""
        left, right = plot.panels(2)
        some = thinned(len(self.data.y))
        X, y, residuals = self.data.X[some], self.data.y[some], self.residuals[some]
        x_label, *others, y_label = self.labels
        J = MeanSquaredError(X, y, model=self.model, x_label=x_label, y_label=y_label)
        named = zip(self.run.objective.names, self.coefficients, strict=True)
        values = "\n".join(f"{name} = {number(value, 4)}" for name, value in islice(named, MOST_IN_A_KEY))
        plot.fit(J, self.coefficients, ax=left, labels=[values] if self.model else None)
        across = y - residuals if others else X[:, 0]
        right.axhline(0, color=plot.COLOURS[0])
        right.plot(across, residuals, "o", color=plot.GROUND, markersize=3)
        if self.data.sigma is not None:
            bars: Keywords = {"fmt": "none", "ecolor": plot.GROUND, "capsize": 2}
            right.errorbar(across, residuals, self.data.sigma[some], **bars)
            if not others:
                left.errorbar(across, y, self.data.sigma[some], **bars)
        name_axes(right, f"predicted {y_label}" if others else x_label, f"residual in {y_label}")
        return left, right
