"""Slopes: from a formula where there is one, and from differences where there is none."""

import math
from functools import partial
from typing import Any

import numpy as np

from .support import arguments
from .support.arguments import Array, Function, Point
from .support.nudge import EPS, Difference, best_difference
from .support.user_cost import Undefined, UserCost


def central_difference(J: Function, w: Array, here: float, i: int, h: float) -> Difference:
    """The slope along parameter i, from a nudge of h each way. `here` is J(w)."""
    up, down = w.copy(), w.copy()
    up[i] += h
    down[i] -= h
    high, low = J(up), J(down)
    width = up[i] - down[i]  # 2h, as the floats really have it
    slope = (high - low) / width
    error = 2 * EPS * max(abs(high), abs(low)) / width
    change = max(abs(high - here), abs(low - here))
    return Difference(slope, error, change)


def numerical_gradient(J: Function, w: Point, h: Point = None) -> Point:
    """The gradient of J at w, by central differences: a number for a number, an array for a list.

    The nudge is chosen for each parameter. For a noisy or rounded J, give a wider one as `h`.
    """
    objective = Objective(J, w)
    nudges = None if h is None else arguments.nudges(h, objective.start)
    with np.errstate(all="ignore"):
        slopes, _ = objective.differences(objective.start, nudges)
    return objective.shaped(slopes)


class Objective(UserCost):
    """A cost and its gradient, as the rest of gdkit uses them."""

    def grad(self, w: Array, *rows: Any) -> Array:
        if self.formula is not None or rows:
            return self.by_formula(w, *rows)
        slopes, _ = self.differences(w)
        return slopes

    def differences(self, w: Array, nudges: Array | None = None) -> tuple[Array, Array]:
        """Every partial derivative, and the error of each."""
        here = self.cost(w)
        slopes, errors = np.empty(w.size), np.empty(w.size)
        for i in range(w.size):
            difference = partial(central_difference, self.cost, w, here, i)
            found = best_difference(difference, abs(w[i]), here) if nudges is None else difference(nudges[i])
            slopes[i], errors[i] = found.slope, found.error
        return slopes, errors

    def evaluate(self, w: Array) -> tuple[float, Array, float]:
        """The cost at w, the gradient, and the gradient's length. Raises Undefined unless all is finite."""
        cost = self.cost(w)
        g = self.grad(w)
        slope = math.sqrt(g.dot(g))
        if not math.isfinite(slope):
            raise Undefined(f"the gradient came out as {slope}")
        if slope == 0 and not np.isfinite(w).all():  # a cost that levels off would hide this
            raise Undefined("w came out as inf")
        return cost, g, slope

    def evaluate_start(self) -> tuple[float, Array]:
        """The cost and the gradient at the start. Trouble there is bad input, not divergence."""
        try:
            with np.errstate(all="ignore"):
                cost, g, _ = self.evaluate(self.start)
        except Undefined as error:
            raise ValueError(f"J fails at the start ({error}). Check J, or start somewhere else.") from error
        except (TypeError, IndexError) as error:
            error.add_note(self.how_it_is_called)
            raise
        return cost, g
