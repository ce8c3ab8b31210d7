"""Find sizes for the parameters in which J curves alike along each."""

import math

import numpy as np

from ..support.arguments import Array
from .history import ROUNDING, History
from .settings import scale_of

FIRST_NUDGE = 1e-4  # as a share of the parameter's size
TRIES = 12


def from_curvature(history: History, k: int) -> Array | None:
    """1 / √|∂²J/∂wᵢ²| at point k, in the user's units. None if J doesn't curve along any parameter."""
    bends = np.array([_second_derivative(history, k, i) for i in range(history.w.size)])
    curved = bends > 0
    if not curved.any():
        return None
    sizes = 1 / np.sqrt(bends, where=curved, out=np.ones(len(bends)))
    # A parameter that has no effect yet gets the same share of its own size as the others do.
    sizes[~curved] = history.sizes[~curved] * np.median((sizes / history.sizes)[curved])
    return rounded(sizes * scale_of(history.objective))


def _second_derivative(history: History, k: int, i: int) -> float:
    """Its size along parameter i, with the nudge changed until J bends visibly, but by less than itself."""
    w, here = history.path[k], history.costs[k]
    way = np.zeros(w.size)
    way[i] = FIRST_NUDGE * history.sizes[i]
    tall = max(abs(here), abs(history.costs[0] - here))
    found = 0.0
    for _ in range(TRIES):
        bend = abs(history.height(w + way) + history.height(w - way) - 2 * here)
        if bend <= 100 * ROUNDING * abs(here):
            way *= 10
            continue
        if not math.isnan(bend):
            found = bend / way[i] ** 2
        if bend < 1e-2 * tall:
            break
        way /= 7  # not 10, so as never to come back to a nudge that showed nothing
    return found


def rounded(sizes: Array) -> Array:
    """One digit is enough, and is easy to type."""
    return np.array([float(f"{size:.0e}") for size in sizes])
