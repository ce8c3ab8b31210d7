"""Slopes: from a formula where there is one, and from differences where there is none."""

import math
from typing import Any, NamedTuple

import numpy as np

from .support.arguments import Array, Function, Point
from .support.user_cost import Undefined, UserCost

EPS = float(np.finfo(float).eps)  # the gap between 1 and the next float
NUDGE = EPS ** (1 / 3)  # the bottom of lesson 7's V, for central differences
TINY = 1e-3  # a parameter smaller than this may be in tiny units
CLEAR = 1e4  # a change in J shows clearly once it is this many times the rounding


class Difference(NamedTuple):
    slope: float
    error: float  # how far rounding in J may have moved the slope
    change: float  # how far the nudge moved J


def central_difference(J: Function, w: Array, i: int, h: float, here: float) -> Difference:
    """The slope along parameter i, from a nudge of h each way. `here` is J(w)."""
    up, down = w.copy(), w.copy()
    up[i] += h
    down[i] -= h
    high, low = J(up), J(down)
    width = up[i] - down[i]  # 2h, as the floats really have it
    return Difference(
        slope=(high - low) / width,
        error=2 * EPS * max(abs(high), abs(low)) / width,
        change=max(abs(high - here), abs(low - here)),
    )


def partial_derivative(J: Function, w: Array, i: int, here: float) -> Difference:
    """A central difference, with a nudge that suits this parameter."""
    h = NUDGE * max(abs(w[i]), 1)
    try:
        found = central_difference(J, w, i, h, here)
    except Undefined:  # w is close to the edge of where J exists
        return central_difference(J, w, i, NUDGE * (abs(w[i]) if 0 < abs(w[i]) < h else h), here)
    size = abs(w).max() if abs(w[i]) < TINY else 1
    if 1e-100 < size < TINY and found.change > TINY * abs(here):  # h was a leap
        return central_difference(J, w, i, NUDGE * size, here)
    # On a cost such as 1e9 + w², a small nudge is lost in J's last digits. Widen it until it shows.
    widest = h * abs(here) ** (1 / 3)
    while found.change < CLEAR * EPS * abs(here) and 4 * h < widest:
        h *= 4
        found = central_difference(J, w, i, h, here)
    return found


def numerical_gradient(J: Function, w: Point) -> Point:
    """The gradient of J at w, by central differences: a number for a number, an array for a list."""
    objective = Objective(J, w)
    with np.errstate(all="ignore"):
        slopes, _ = objective.differences(objective.start)
    return objective.shaped(slopes)


class Objective(UserCost):
    """A cost and its gradient, as the rest of gdkit uses them."""

    def grad(self, w: Array, *rows: Any) -> Array:
        if self.formula is not None or rows:
            return self.by_formula(w, *rows)
        slopes, _ = self.differences(w)
        return slopes

    def differences(self, w: Array) -> tuple[Array, Array]:
        """Every partial derivative, and the error of each."""
        here = self.cost(w)
        partials = [partial_derivative(self.cost, w, i, here) for i in range(w.size)]
        return np.array([each.slope for each in partials]), np.array([each.error for each in partials])

    def evaluate(self, w: Array) -> tuple[float, Array]:
        """The cost and the gradient at w. Raises Undefined unless all is finite."""
        cost = self.cost(w)
        g = self.grad(w)
        if not math.isfinite(g.dot(g)):
            raise Undefined(f"the gradient came out as {g.dot(g)}")
        if not math.isfinite(w.dot(w)):  # a cost that levels off would hide this
            raise Undefined("w came out as inf")
        return cost, g

    def evaluate_start(self) -> tuple[float, Array]:
        """Trouble at the start is bad input, not divergence."""
        try:
            with np.errstate(all="ignore"):
                return self.evaluate(self.start)
        except Undefined as error:
            raise ValueError(f"J fails at the start ({error}). Check J, or start somewhere else.") from error
        except (TypeError, IndexError) as error:
            error.add_note(self.how_it_is_called)
            raise
