"""Choose the nudge for a difference, by trying it: too wide leaps over the ground, too fine sees rounding."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .user_cost import Undefined

EPS = float(np.finfo(float).eps)  # the gap between 1 and the next float
NUDGE = EPS ** (1 / 3)  # the bottom of lesson 7's V, for central differences
LARGE_SHARE = 1e-3  # a nudge that is this much of the parameter may be a leap,
STRONG = 1e-5  # if it also changes J by this much of itself
CLEAR = 1e4  # a change in J shows clearly once it is this many times the rounding
AGREE = 1e-8  # two nudges whose slopes differ by this share are both fine enough
CLOSE = 1e-3  # once two have come this close, it is only rounding that can part finer ones
FINEST = 1e-30


class Difference(NamedTuple):
    slope: float
    error: float  # how far rounding in J may have moved the slope
    change: float  # how far the nudge moved J


def best_difference(difference: Callable[[float], Difference], size: float, here: float) -> Difference:
    """`difference(h)` at the h that suits a parameter of this size, where J is `here`."""
    h = NUDGE * max(size, 1)
    finest = NUDGE * size or FINEST
    while True:
        try:
            found = difference(h)
            break
        except Undefined:  # the edge of where J exists is closer than h
            if h <= finest:
                raise
            h = max(h / 1000, finest)
    if found.change < CLEAR * EPS * abs(here):
        return _widened(difference, found, h, here)
    if h > LARGE_SHARE * size and found.change > STRONG * abs(here):
        return _narrowed(difference, found, h, finest)
    return found


def _widened(
    difference: Callable[[float], Difference], found: Difference, h: float, here: float
) -> Difference:
    """On a cost such as 1e9 + w², a small nudge is lost in J's last digits. Widen it until it shows."""
    widest = h * abs(here) ** (1 / 3)
    while found.change < CLEAR * EPS * abs(here) and 4 * h < widest:
        h *= 4
        found = difference(h)
    return found


def _narrowed(
    difference: Callable[[float], Difference], found: Difference, h: float, finest: float
) -> Difference:
    """A parameter may be in tiny units. Go down lesson 7's V, until a finer nudge agrees or does worse."""
    best = found
    least_gap = math.inf
    while h > finest:
        h /= 10
        finer = difference(h)
        if finer.change == 0:
            break
        gap = abs(finer.slope - found.slope) * h / finer.change
        if gap < least_gap:
            best, least_gap = found, gap
        elif least_gap < CLOSE:
            break
        if abs(finer.slope - found.slope) <= finer.error or gap < AGREE:
            return found
        found = finer
    return best
