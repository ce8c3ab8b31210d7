"""Slopes: from a formula where there is one, and from differences where there is none."""

import math
from functools import cached_property, partial
from typing import Any

import numpy as np

from . import slips
from .arguments import Array, Function, Point, Undefined, UserCost, sizes
from .differences import FAINT, Difference, axis, central_difference, derivatives
from .formats import names_of
from .rounding import EPS, precision, rounding, size_of


def numerical_gradient(J: Function, w: Point, h: Point = None) -> Point:
    """The gradient of J at w, by central differences: a number for a number, an array for a list.

    The nudge is chosen for each parameter. For a noisy or rounded J, give a wider one as `h`.
    """
    objective = Objective(J, w)
    with np.errstate(all="ignore"):
        found = _by_chosen_nudges(objective) if h is None else _by_given_nudges(objective, h)
    slopes = np.array([each.slope for each in found])
    if not np.isfinite(slopes).all():
        raise Undefined("J has no value just beside this point, so its slope can't be measured.")
    return objective.shaped(slopes)


def _by_chosen_nudges(objective: "Objective") -> list[Difference]:
    w = objective.start
    here = objective.cost(w)
    found = derivatives(objective.cost, w, here)
    # Only float64 can show so faint a bend. That nearly always saves the calls that would measure J's eps.
    is_fine = all(10 * EPS * abs(here) < each.bend < FAINT * abs(here) for each in found)
    return found if is_fine or objective.eps == EPS else objective.differences(w)


def _by_given_nudges(objective: "Objective", h: Point) -> list[Difference]:
    w = objective.start
    nudges = sizes(h, "h", w.size)
    if (w + nudges == w).any():
        raise ValueError("h is so small that adding it doesn't change w. Give a larger h.")
    along = partial(central_difference, objective.cost, w, here=objective.cost(w))
    return [along(axis(i, w.size), h=nudge) for i, nudge in enumerate(nudges)]


class Objective(UserCost):
    """A cost and its gradient, as the rest of gdkit uses them."""

    @property
    def names(self) -> list[str]:
        return names_of(self.J, self.start.size)

    @cached_property
    def eps(self) -> float:
        """The share of J that is lost in rounding."""
        with np.errstate(all="ignore"):
            return precision(self.height, self.start)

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

    def differences(self, w: Array) -> list[Difference]:
        return derivatives(self.cost, w, self.cost(w), self.eps)

    def noise(self, w: Array, found: list[Difference]) -> float:
        """How far J's values near w are off, given its differences there."""
        usual = self.eps ** (1 / 3) * np.maximum(abs(w), 1)  # a wider nudge may reach a corner
        return np.nan_to_num(rounding(self.height, w, np.minimum([each.h for each in found], usual) / 10))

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
