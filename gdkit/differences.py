"""Central differences. Too wide a nudge leaps over the ground, and too fine a one sees only rounding."""

import contextlib
import math
from typing import Any, NamedTuple

import numpy as np

from .arguments import Array, Function, Undefined
from .rounding import EPS, SAFETY, size_of

CLEAR = 1e4  # a change shows clearly once it is this many times the rounding
AMPLE = 0.4  # a slope is ample once it has this share of the digits that f has
FAINT = 3e-8  # a change under this share of f would be lost in float32, and is no leap
SMALL = 1e-3  # the share under which a nudge beside w, a bend, or a gap between two slopes does no harm
ALIKE = 30  # a nudge within this factor of the best one for the size of w is about as good
FINEST = 1e-30  # the last nudge to try at w = 0
WIDEST = 1e9  # and the last the other way, as a multiple of w


class Difference(NamedTuple):
    slope: Any  # a number for a cost, an array for a gradient or a model's predictions
    h: float
    change: float  # how far the nudge moved f
    bend: float  # how far f is from a straight line over the nudge

    @property
    def is_straight(self) -> bool:
        return self.bend < SMALL * self.change


def central_difference(f: Function, w: Array, way: Array, here: Any, h: float) -> Difference:
    """The slope of f along the unit vector `way`, from a nudge of h to each side. `here` is f(w)."""
    try:
        high, low = f(w + h * way), f(w - h * way)
    except Undefined:
        high = low = here * math.nan
    change = size_of(high - here) + size_of(low - here)
    return Difference((high - low) / (2 * h), h, change, size_of(high + low - 2 * here))


def derivative(
    f: Function, w: Array, way: Array, here: Any, eps: float = EPS, noise: float = 0
) -> Difference:
    """The central difference at a nudge that suits f, whose values are off by eps of their size, or noise."""
    size = float(abs(way).dot(abs(w)))
    noise = max(noise, eps * size_of(here))

    def difference(h: float) -> Difference:
        return central_difference(f, w, way, here, (size + h) - size)  # the h that floats can really add

    found = difference(eps ** (1 / 3) * max(size, 1))  # the bottom of lesson 7's V
    if _is_lost(found, noise, eps):
        return _widened(difference, found, size, noise, eps)
    if (found.is_straight and found.h < SMALL * size) or found.change <= FAINT * size_of(here):
        return found
    if not found.is_straight and size < 1 / ALIKE:  # most often a minimum at 0, where one more try will do
        least_clear = found.h * math.sqrt(noise / eps**AMPLE / found.change)
        fine = difference(max(eps ** (1 / 3) * size, min(found.h / 10, least_clear), FINEST))
        agrees = size_of(fine.slope - found.slope) < math.sqrt(eps) * size_of(fine.slope) + noise / fine.h
        if agrees and _is_smooth(found, fine, noise):
            return fine
    return _narrowed(difference, found, size, noise, eps)


def _is_lost(found: Difference, noise: float, eps: float) -> bool:
    """Whether rounding spoils the slope. Where f is straight a wider nudge does no harm, so ask more."""
    return found.change < CLEAR * noise or (found.is_straight and found.change < noise / eps**AMPLE)


def _widened(difference: Function, found: Difference, size: float, noise: float, eps: float) -> Difference:
    """On a cost such as 1e9 + w², a small nudge is lost in the last digits. Widen it until it shows."""
    with contextlib.suppress(Exception):  # the run itself never went so far
        while _is_lost(found, noise, eps) and found.h < WIDEST * max(size, 1):
            times = 10 if found.change else 100
            wider = difference(times * found.h)
            agrees = size_of(wider.slope - found.slope) <= SAFETY * noise / found.h
            if not agrees or wider.change > SAFETY * times**2 * (found.change + noise):  # it is other ground
                break
            found = wider
    return found


def _narrowed(difference: Function, found: Difference, size: float, noise: float, eps: float) -> Difference:
    """A parameter may be in tiny units. Of ever finer nudges, take the one that best agrees with the next."""
    best, least_gap = found, math.inf
    finest = eps ** (3 / 4) * size or FINEST
    while found.h > finest and not found.change < CLEAR * noise:
        finer = difference(found.h / 10)
        if finer.change == 0:
            break
        if _is_smooth(found, finer, noise):
            gap = size_of(finer.slope - found.slope)
            agrees = gap * finer.h <= math.sqrt(eps) * finer.change + noise
            # From far enough, any valley looks alike on both sides. So only a fine nudge ends the search.
            if agrees and (found.h < ALIKE * eps ** (1 / 3) * size or found.is_straight):
                return found
            if agrees or gap < least_gap:
                best = finer if agrees and finer.change > CLEAR * noise else found
                least_gap = gap
        found = finer
    return best


def _is_smooth(found: Difference, finer: Difference, noise: float) -> bool:
    """On smooth ground the change shrinks with the nudge, and the bend faster. If not, both nudges leap."""
    has_less_bend = finer.bend < found.bend * finer.h / found.h / 3 + SAFETY * noise
    return 0 < finer.change < found.change / 2 and (finer.is_straight or has_less_bend)


def doubt(f: Function, w: Array, way: Array, here: float, found: Difference, noise: float) -> float:
    """How far the true slope may be from the one found. At a corner, the bend covers both sides' slopes."""
    finer = central_difference(f, w, way, here, found.h / 10)
    return abs(finer.slope - found.slope) + finer.bend / finer.h + SAFETY * noise / found.h


def derivatives(f: Function, w: Array, here: Any, eps: float = EPS) -> list[Difference]:
    """The derivative of f along each parameter in turn."""
    return [derivative(f, w, axis(i, w.size), here, eps) for i in range(w.size)]


def axis(i: int, n: int) -> Array:
    """The unit vector along parameter i of n."""
    return np.eye(1, n, i)[0]
