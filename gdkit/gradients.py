"""A cost and its gradient, from a formula where there is one and from differences where there is none."""

import math
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, Function, Point

EPS = float(np.finfo(float).eps)
NUDGE = EPS ** (1 / 3)  # the bottom of lesson 7's V, for central differences


class Undefined(ValueError):
    """J or its gradient has no finite value at this point."""


class Objective:
    """The user's J and gradient, seen as functions of a flat float array.

    They are always called with a copy, in the form that the start had: a number, a list or a column.
    """

    def __init__(self, J: Function, w0: Point, grad: Function | None = None) -> None:
        self.J, self.formula = J, getattr(J, "grad", None) if grad is None else grad
        if not callable(J) or not (self.formula is None or callable(self.formula)):
            raise TypeError("J and grad must be functions. Pass the name alone: J, not J(w).")
        start = inputs.point(w0)
        self.shape, self.start = start.shape, start.ravel()
        self.shaped: Function = np.ndarray.copy if start.ndim == 1 else self._reshaped
        self.names = list(getattr(J, "names", None) or subscripted("w", start.size, first=1))
        if len(self.names) != start.size:
            raise ValueError(
                f"This cost has {len(self.names)} parameters ({', '.join(self.names)}), "
                f"but the start has {start.size}. Give one number for each."
            )

    def _reshaped(self, w: Array) -> Point:
        return w.reshape(self.shape).copy() if self.shape else float(w[0])

    def cost(self, w: Array) -> float:
        try:
            value = self.J(self.shaped(w))
        except (ArithmeticError, ValueError) as error:  # 1/0, math.log(-1), an overflow
            raise Undefined(f"{type(error).__name__}: {error}") from error
        if not isinstance(value, float):
            value = _one_number(value)
        if not math.isfinite(value):
            raise Undefined(f"J came out as {value}")
        return value

    def grad(self, w: Array, *rows: Any) -> Array:
        if self.formula is None:
            if rows:
                raise TypeError("Minibatches need a gradient that takes rows: pass grad=, as grad(w, rows).")
            return self.differences(w)[0]
        try:
            value = self.formula(self.shaped(w), *rows)
        except (ArithmeticError, ValueError) as error:
            raise Undefined(f"{type(error).__name__} in the gradient: {error}") from error
        return self.flat(value, "The gradient")

    def flat(self, value: Any, name: str) -> Array:
        """A gradient or a new w as a fresh flat array, with one entry for each parameter."""
        if type(value) is np.ndarray and value.shape == self.start.shape:  # the usual case, kept quick
            return value.astype(float)
        if value is None:
            raise TypeError(f"{name} is None. Hand back a value, with one number for each parameter.")
        array = np.array(math.nan if isinstance(value, complex) else value, dtype=float)
        if array.size != self.start.size or array.size != max(array.shape, default=1):
            raise ValueError(
                f"{name} has shape {array.shape}, but w has {self.start.size} parameter(s). "
                "Give one number for each parameter."
            )
        return array.ravel()

    def differences(self, w: Array) -> tuple[Array, Array]:
        """Central differences, and how far rounding in J may have moved each one."""
        here = self.cost(w)
        slopes, errors = np.array([self._partial(w, i, here) for i in range(w.size)]).T
        return slopes.copy(), errors

    def _partial(self, w: Array, i: int, here: float) -> tuple[float, float]:
        def probe(h: float) -> tuple[float, float, float]:
            up, down = w.copy(), w.copy()
            up[i] += h
            down[i] -= h
            high, low, width = self.cost(up), self.cost(down), up[i] - down[i]
            change = max(abs(high - here), abs(low - here))
            return (high - low) / width, 2 * EPS * max(abs(high), abs(low)) / width, change

        h = NUDGE * max(abs(w[i]), 1)
        size = float(abs(w).max()) if abs(w[i]) < 1e-3 else 1.0
        try:
            slope, error, change = probe(h)
        except Undefined:  # w is close to the edge of where J exists
            return probe(NUDGE * (abs(w[i]) if 0 < abs(w[i]) < h else h))[:2]
        if 1e-100 < size < 1e-3 and change > 1e-3 * abs(here):  # w is in tiny units, and h was a leap
            return probe(NUDGE * size)[:2]
        # On a cost such as 1e9 + w², a small nudge is lost in J's last digits. Widen it until it shows.
        widest = h * abs(here) ** (1 / 3)
        while change < 1e4 * EPS * abs(here) and 4 * h < widest:
            h *= 4
            slope, error, change = probe(h)
        return slope, error


def numerical_gradient(J: Function, w: Point) -> Point:
    """The gradient of J at w, by central differences: a number for a number, an array for a list."""
    objective = Objective(J, w)
    with np.errstate(all="ignore"):
        return objective.shaped(objective.differences(objective.start)[0])


def subscripted(letter: str, n: int, first: int) -> list[str]:
    low = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    return [letter] if n == 1 else [letter + str(first + i).translate(low) for i in range(n)]


def _one_number(value: Any) -> float:
    if value is None:
        raise TypeError("J returned None. End it with a return line that gives the cost, as one number.")
    if np.size(value) != 1:
        raise TypeError(
            f"J returned an array of {np.size(value)} numbers, but a cost is one number. "
            "Add them up with np.sum or np.mean."
        )
    number = np.asarray(value).item()
    if isinstance(number, str):
        raise TypeError("J returned text. Return the cost as one number.")
    if isinstance(number, complex):  # what Python makes of (-1.0) ** 0.5
        return math.nan
    return float(number)
