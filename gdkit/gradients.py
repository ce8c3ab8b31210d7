"""Slopes: from a formula where there is one, and from differences where there is none."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from . import slips
from .arguments import Array, Function, Point, Undefined, UserCost, sizes
from .formats import names_of

EPS = float(np.finfo(float).eps)  # the gap between 1 and the next float
EPS_32 = float(np.finfo(np.float32).eps)
DIGITS_32 = 24  # the binary digits of a float32
CLEAR = 1e4  # a change shows clearly once it is this many times the rounding
STRONG = 1e-5  # only a nudge that changes f by this share of itself can be too wide
SMALL = 1e-3  # the share under which a nudge beside w, a bend, or a gap between two slopes does no harm
FINEST = 1e-30  # the last nudge to try at w = 0


def numerical_gradient(J: Function, w: Point, h: Point = None) -> Point:
    """The gradient of J at w, by central differences: a number for a number, an array for a list.

    The nudge is chosen for each parameter. For a noisy or rounded J, give a wider one as `h`.
    """
    objective = Objective(J, w)
    nudges = None if h is None else sizes(h, "h", objective.start.size)
    if nudges is not None and (objective.start + nudges == objective.start).any():
        raise ValueError("h is so small that adding it doesn't change w. Give a larger h.")
    with np.errstate(all="ignore"):
        slopes = np.array([each.slope for each in objective.differences(objective.start, nudges)])
    if not np.isfinite(slopes).all():
        raise Undefined("J has no value just beside this point, so its slope can't be measured.")
    return objective.shaped(slopes)


class Difference(NamedTuple):
    slope: Any  # a number for a cost, an array for a gradient or a model's predictions
    h: float
    change: float  # how far the nudge moved f
    bend: float  # how far f is from a straight line over the nudge
    height: float  # the size of f at the nudged point


def central_difference(f: Function, w: Array, way: Array, here: Any, h: float) -> Difference:
    """The slope of f along the unit vector `way`, from a nudge of h to each side. `here` is f(w)."""
    try:
        high, low = f(w + h * way), f(w - h * way)
    except Undefined:
        high = low = here * math.nan
    change = size_of(high - here) + size_of(low - here)
    return Difference((high - low) / (2 * h), h, change, size_of(high + low - 2 * here), size_of(high))


def derivative(
    f: Function, w: Array, way: Array, here: Any, eps: float = EPS, noise: float = 0
) -> Difference:
    """The central difference at a nudge that suits f, whose values are off by eps of their size, or noise."""
    size = float(abs(way).dot(abs(w)))
    noise = max(noise, eps * size_of(here))

    def difference(h: float) -> Difference:
        return central_difference(f, w, way, here, (size + h) - size)  # the h that floats can really add

    found = difference(eps ** (1 / 3) * max(size, 1))  # the bottom of lesson 7's V
    if eps < EPS_32 and _fits(found.height, DIGITS_32) and precision(f, w, here) == EPS_32:
        return derivative(f, w, way, here, EPS_32, noise)
    if found.change < CLEAR * noise:
        return _widened(difference, found, noise, widest=max(size, 1) / 10)
    is_straight = found.h < SMALL * size and found.bend < SMALL * found.change
    if is_straight or found.change <= STRONG * size_of(here):
        return found
    return _narrowed(difference, found, noise, eps, finest=eps ** (3 / 4) * size or FINEST)


def _widened(difference: Function, found: Difference, noise: float, widest: float) -> Difference:
    """On a cost such as 1e9 + w², a small nudge is lost in the last digits. Widen it until it shows."""
    while found.change < CLEAR * noise and 10 * found.h < widest:
        wider = difference(10 * found.h)
        if not size_of(wider.slope - found.slope) <= noise / found.h:  # it has reached other ground
            break
        found = wider
    return found


def _narrowed(difference: Function, found: Difference, noise: float, eps: float, finest: float) -> Difference:
    """A parameter may be in tiny units. Narrow the nudge, until a finer one agrees or does worse."""
    best, least_gap = found, math.inf
    while found.h > finest and (finer := difference(found.h / 10)).change != 0:
        if finer.change < found.change / 2:  # or else both nudges leap right over the ground
            gap = size_of(finer.slope - found.slope) * finer.h / finer.change
            if gap < math.sqrt(eps) + noise / finer.change:
                return found
            if gap < least_gap:
                best, least_gap = found, gap
            elif least_gap < SMALL:  # it is only rounding that parts them now
                break
        found = finer
    return best


def precision(f: Function, w: Array, here: Any) -> float:
    """How finely f's values are rounded. They are float32 if they fit one at w and at an odd point nearby."""
    if not _fits(size_of(here), DIGITS_32):
        return EPS
    nearby = central_difference(f, w, np.maximum(abs(w), 1), here, EPS_32 ** (1 / 3))
    is_round = _fits(nearby.height, DIGITS_32 // 2)  # such as 0 or 1, which any float can hold
    return EPS_32 if _fits(nearby.height, DIGITS_32) and not is_round else EPS


def _fits(value: float, binary_digits: int) -> bool:
    return (math.frexp(value)[0] * 2**binary_digits).is_integer()


def size_of(values: Any) -> float:
    """Of a number, or of an array's largest entry."""
    return abs(values if isinstance(values, float) else values.item(abs(values).argmax()))


def derivatives(f: Function, w: Array, here: Any, eps: float = EPS, noise: float = 0) -> list[Difference]:
    """The derivative of f along each parameter in turn."""
    return [derivative(f, w, np.eye(1, w.size, i)[0], here, eps, noise) for i in range(w.size)]


class Objective(UserCost):
    """A cost and its gradient, as the rest of gdkit uses them."""

    @property
    def names(self) -> list[str]:
        return names_of(self.J, self.start.size)

    def grad(self, w: Array, *rows: Any) -> Array:
        if self.formula is None:
            if rows:
                raise TypeError("Minibatches need a gradient that takes rows: pass grad=, as grad(w, rows).")
            return np.array([each.slope for each in self.differences(w)])
        try:
            value = self.formula(self.shaped(w), *rows)
        except (ArithmeticError, ValueError) as error:
            raise Undefined(f"{type(error).__name__} in the gradient: {error}") from error
        return self.flat(value, "The gradient")

    def differences(self, w: Array, nudges: Array | None = None) -> list[Difference]:
        if nudges is None:
            return derivatives(self.cost, w, self.cost(w))
        along = partial(central_difference, self.cost, w, here=self.cost(w))
        return [along(np.eye(1, w.size, i)[0], h=h) for i, h in enumerate(nudges)]

    def evaluate_start(self) -> tuple[float, Array]:
        """The cost and the gradient at the start. Trouble there is bad input, not divergence."""
        try:
            with np.errstate(all="ignore"):
                cost, g = self.cost(self.start), self.grad(self.start)
            if not math.isfinite(size_of(g)):
                raise Undefined(f"the gradient came out as {size_of(g)}")
        except Undefined as error:
            raise ValueError(f"J fails at the start ({error}). Check J, or start somewhere else.") from error
        except (TypeError, IndexError) as error:
            raise slips.explained(error, self.J, self.w0)  # noqa: B904 (it may be that error)
        return cost, g
