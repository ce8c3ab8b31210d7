"""How a model's predictions change with each parameter, by central differences.

Differences of the predictions beat differences of the cost: their error is multiplied by the residuals, so
it fades as the fit improves.
"""

import math

import numpy as np

from .arguments import Array, Function
from .nudge import EPS, NUDGE
from .on_data import predictions

GOOD_ENOUGH = 1e-8  # a slope's relative error
DOUBTFUL = 0.1  # a slope with a larger error is less believable than a slope of 0
MOST_TRIES = 8
BOLDEST = 1000  # the most that a nudge grows or shrinks between tries
SETTLED = 2  # a nudge within this factor of the best is not worth changing


def model_slopes(model: Function, theta: Array, X: Array, y: Array) -> Array:
    """∂h/∂θ, with a row for each parameter and a column for each row of X."""
    with np.errstate(all="ignore"):
        here = predictions(model, theta, X)
        size = _length(here) or _length(y) or 1.0
        return np.array([_slopes_along(i, model, theta, X, here, size) for i in range(theta.size)])


def _slopes_along(i: int, model: Function, theta: Array, X: Array, here: Array, size: float) -> Array:
    """Start with a nudge in proportion to the parameter, and move toward the bottom of lesson 7's V."""
    h = NUDGE * abs(theta[i]) or NUDGE
    best = np.full(len(X), np.nan)
    least_error = math.inf
    for _ in range(MOST_TRIES):
        up = theta.copy()
        down = theta.copy()
        up[i] += h
        down[i] -= h
        high = predictions(model, up, X)
        low = predictions(model, down, X)
        rise = high - low
        change = _length(high - here) + _length(low - here)
        if not math.isfinite(change):  # the edge of where the model exists is closer than h
            h /= BOLDEST
            continue
        if change == 0:  # the parameter has no effect here, unless a wider nudge clearly shows one
            if least_error > DOUBTFUL:
                best = rise
                least_error = DOUBTFUL
            h = max(h * BOLDEST, NUDGE)
            continue
        rounding = EPS * size / change
        bend = _length(high + low - 2 * here) / change
        leap = max(bend, change / size) ** 2  # the error of taking a curve for a straight line
        if rounding + leap < least_error:
            best = rise / (up[i] - down[i])
            least_error = rounding + leap
        if least_error < GOOD_ENOUGH:
            break
        factor = (rounding / leap) ** (1 / 3) if leap else BOLDEST  # this would make the two errors equal
        if 1 / SETTLED < factor < SETTLED:
            break
        h *= min(max(factor, 1 / BOLDEST), BOLDEST)
    return best


def _length(values: Array) -> float:
    return math.sqrt(values.dot(values))
