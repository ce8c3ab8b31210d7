"""Is the formula that was given for the gradient really J's?"""

import math
from functools import partial

import numpy as np

from ..gradients import central_difference
from ..support.arguments import Array
from ..support.formats import number
from ..support.nudge import best_difference
from .history import ROUNDING, History
from .sampling import DIRECTIONS
from .settings import scale_of

NUDGES = (1e-6, 1e-4, 1e-2, 1e-1)  # as shares of a parameter's size; the wide ones are for a rounded J
FINEST_NUDGE = 1e-12
SLIP = 1e-3  # a formula that is right to this share will do
SAME_FACTOR = 1e-2


def mismatch(history: History) -> str | None:
    """Words for how the formula differs from J's own slopes along the path. None if it doesn't."""
    if history.objective.formula is None or history.is_random:
        return None
    n = history.w.size
    # With many parameters, try those with the largest slopes, and a spread of the rest.
    steepest = np.argsort(-abs(history.grads[0]))[: DIRECTIONS // 2]
    chosen = np.union1d(steepest, np.linspace(0, n - 1, min(n, DIRECTIONS // 2)).astype(int))
    for k in sorted({0, min(1, history.steps), history.steps}):
        bounds = np.array([_slope_bounds(history, k, i) for i in chosen])
        given = history.grads[k, chosen]
        room = bounds[:, 1] - bounds[:, 0] + SLIP * abs(bounds).max(axis=1)
        wrong = (given < bounds[:, 0] - room) | (given > bounds[:, 1] + room)
        if wrong.any():
            return _words(history, k, chosen, bounds[:, 2], wrong)
    return None


def _slope_bounds(history: History, k: int, i: int) -> tuple[float, float, float]:
    """The least and greatest of J's one-sided slopes along parameter i, and the best estimate.

    A corner or noise spreads them out, and so is never blamed on the formula.
    """
    w, here = history.path[k], history.costs[k]
    way = np.zeros(w.size)
    way[i] = max(history.sizes[i], abs(w[i]))
    slopes: list[float] = []
    rounding = 0.0
    for share in NUDGES:
        rises = [history.height(w + share * way) - here, here - history.height(w - share * way)]
        if all(rises) or share == NUDGES[-1]:  # else the nudge was too fine for J to show it
            slopes += [rise / (share * way[i]) for rise in rises]
            rounding = rounding or ROUNDING * max(abs(here), abs(history.costs[0])) / (share * way[i])
        if len(slopes) == 4:
            break
    # The ground may be finer than those nudges. So may the parameter's units, or detail far from zero.
    scale = scale_of(history.objective)[i]
    difference = partial(central_difference, history.height, w, here, i)
    slopes.append(best_difference(lambda h: difference(h / scale), abs(w[i] * scale), here).slope)
    finest = difference(FINEST_NUDGE * (abs(w[i]) or 1))
    if finest.error < SLIP**2 * abs(finest.slope):
        slopes.append(finest.slope)
    if not np.isfinite(slopes).all():
        return math.nan, math.nan, math.nan
    return min(slopes) - rounding, max(slopes) + rounding, (slopes[0] + slopes[1]) / 2


def _words(history: History, k: int, chosen: Array, own: Array, wrong: Array) -> str:
    scale = scale_of(history.objective)[chosen]
    given = history.grads[k, chosen] / scale
    own = own / scale
    first = int(np.argmax(wrong))
    factor = given[first] / own[first] if own[first] else 0.0
    name = history.objective.names[chosen[first]]
    words = (
        f"The gradient that was given is not J's: at {history.point(history.path[k])} it says that the slope "
        f"along {name} is {number(given[first], 4)}, but J's own is {number(own[first], 4)}."
    )
    if factor and np.allclose(given, factor * own, rtol=SAME_FACTOR, atol=0):
        if math.isclose(factor, -1, rel_tol=SAME_FACTOR):
            return f"{words} Its sign is the wrong way round."
        if len(chosen) > 1:
            return f"{words} Every slope there is {number(factor, 3)} times J's."
    return words
