"""What `regress` returns: the line in the data's own units, and how it was found."""

import math
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from .. import plot
from ..arguments import Array, Function
from ..columns import Columns
from ..drawing.data import thinned
from ..drawing.figures import name_axes
from ..explorer import Explorer, explore
from ..formats import as_typed, number, plural, plus_or_minus
from ..matching import matched
from ..models import MeanSquaredError
from ..run import Run

ROUNDING = 4 * np.finfo(float).eps  # of a number's size, after the few sums that a residual takes
ACCURACY = 1e-9  # of a converged fit, as a share of y's spread


@dataclass(frozen=True, repr=False, eq=False)
class Fit:
    run: Run  # on the standardized data
    J: MeanSquaredError
    optimizer: Function
    condition: float
    features: list[str]
    labels: list[str]  # these three have an entry for each feature, and then one for y
    means: Array
    spreads: Array
    dropped: int  # rows left out for a missing value
    columns: Columns  # X as it was given
    sources: list[str]  # the files that the data came from

    @property
    def coefficients(self) -> Array:
        """In the data's units, the intercept first."""
        slopes = self.run.w[1:] * self.spreads[-1] / self.spreads[:-1]
        return np.append(self.means[-1] + self.run.w[0] * self.spreads[-1] - slopes @ self.means[:-1], slopes)

    @property
    def standard_errors(self) -> Array:
        """The uncertainty of each coefficient, judged from the scatter. NaN if no row is spare to show it."""
        if self._spare_rows == 0:
            return np.full(len(self.run.w), np.nan)
        if self._exact:
            return np.zeros(len(self.run.w))
        covariance = 2 * self.run.cost / self._spare_rows * np.linalg.inv(self.J.hessian)
        # Each row says how one coefficient depends on the standardized parameters.
        conversion = np.diag(np.append(1, 1 / self.spreads[:-1]))
        conversion[0, 1:] = -self.means[:-1] / self.spreads[:-1]
        return self.spreads[-1] * np.sqrt(np.diag(conversion @ covariance @ conversion.T))

    @property
    def _spare_rows(self) -> int:
        """The degrees of freedom."""
        return len(self.J.y) - len(self.run.w)

    @property
    def _rounding(self) -> float:
        """How large a residual the rounding of the data could make, as a share of y's spread."""
        sizes = 1 + np.abs(self.means / self.spreads)
        return float(ROUNDING * (sizes[-1] + np.abs(self.run.w[1:]) @ sizes[:-1]))

    @property
    def _exact(self) -> bool:
        """Whether the line passes through every point."""
        least_scatter = math.sqrt(2 * self.J(self.J.minima[0]))
        return self.converged and least_scatter <= self._rounding

    @property
    def converged(self) -> bool:
        return self.run.outcome == "converged"

    @property
    def r_squared(self) -> float:
        """The share of y's variance that the line explains. Standardized, that variance is 1."""
        return 1 - 2 * self.run.cost

    @property
    def residuals(self) -> Array:
        """Measured minus predicted, for each row that was used."""
        if self._exact:  # what is left is rounding, and a plot of it would look like a pattern
            return np.zeros(len(self.J.y))
        return (self.J.y - self.J.predict(self.run.w, self.J.X)) * self.spreads[-1]

    def predict(self, X: Any) -> Any:
        """The line's value for each row of X. One number, or one row, gives one number."""
        values, single = matched(X, self.columns)
        standardized = self.J.predict(self.run.w, (values - self.means[:-1]) / self.spreads[:-1])
        predicted = self.means[-1] + self.spreads[-1] * standardized
        return float(predicted[0]) if single else predicted

    def explore(self) -> Explorer:
        """The descent behind this fit, with a slider for α."""
        alpha, steps = float(f"{self.run.alpha:.2g}"), int(np.clip(self.run.steps, 60, 300))
        return explore(self.J, self.J.start, alpha=alpha, optimizer=self.optimizer, max_steps=steps)

    def _shown_coefficients(self) -> Array:
        """With 0 for a term that is too small to tell from 0."""
        sizes = np.append(1, np.abs(self.means[:-1]) + self.spreads[:-1])
        shares = np.abs(self.coefficients) * sizes / self.spreads[-1]
        return np.where(shares > max(ACCURACY, self._rounding), self.coefficients, 0)

    def _uncertainties(self) -> list[str]:
        if self._spare_rows == 0:
            return [
                "With as many coefficients as rows, any data fit exactly. Standard errors need more rows."
            ]
        if self._exact:
            return ["The line passes through every point, so the standard errors are 0."]
        names = ["intercept", *(f"slope for {label}" for label in self.labels[:-1])]
        rows = zip(names, self.coefficients, self.standard_errors, strict=True)
        return [f"{name} = {plus_or_minus(value, error)} (standard error)" for name, value, error in rows]

    def _lines(self) -> list[str]:
        intercept, *slopes = self._shown_coefficients()
        # Far from zero (years, Unix times) the terms nearly cancel, and it takes more digits to use them.
        digits = min(6 + int(math.log10(max(abs(self.means[:-1] * slopes).max() / self.spreads[-1], 1))), 15)
        terms = (
            f" {'−' if b < 0 else '+'} {number(abs(b), digits)} × {x}"
            for b, x in zip(slopes, self.labels, strict=False)
        )
        left_out = f"; {plural(self.dropped, 'row')} with a missing value left out" if self.dropped else ""
        beta = getattr(self.optimizer, "keywords", {}).get("beta")
        method = f"α = {number(self.run.alpha or 0, 3)}" + (
            f" and momentum β = {number(beta, 4)}" if beta else ""
        )
        source = f" of {' and '.join(self.sources)}" if self.sources else ""
        lines = [
            f"{self.labels[-1]} = {number(intercept, digits)}{''.join(terms)}",
            f"R² = {self.r_squared:.4f}, from {plural(len(self.J.y), 'row')}{source}{left_out}.",
            f"Standardized (condition number {number(self.condition, 3)}), then descended with {method}.",
        ]
        if self.converged:
            return [lines[0], *self._uncertainties(), lines[1], f"{lines[2]} It converged."]
        doubt = (
            f"Not converged: after {plural(self.run.steps, 'step')} these coefficients can't be trusted to 9 "
            "digits, or perhaps at all. Some columns carry nearly the same information: leave one out."
        )
        return [doubt, *lines]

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
        plot.show("The fit, and its residuals. If they make a pattern, a straight line is the wrong shape.")

    def plot(self) -> Any:
        """Draw the fit and its residuals, in the data's units. Returns the two Axes."""
        left, right = plot.panels(2)
        some = thinned(len(self.J.y))
        data = np.column_stack([self.J.X[some], self.J.y[some]]) * self.spreads + self.means
        x, y, (x_label, *_, y_label) = data[:, :-1], data[:, -1], self.labels
        plot.fit(MeanSquaredError(x, y, x_label=x_label, y_label=y_label), self.coefficients, ax=left)
        several = len(self.features) > 1
        right.axhline(0, color=plot.COLOURS[0])
        right.plot(
            self.predict(x) if several else x, self.residuals[some], "o", color=plot.GROUND, markersize=3
        )
        name_axes(right, f"predicted {y_label}" if several else x_label, f"residual in {y_label}")
        return left, right
