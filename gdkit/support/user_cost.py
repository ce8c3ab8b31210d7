"""Call someone's cost safely, whatever form its parameters take."""

import math
from typing import Any

import numpy as np

from . import arguments
from .arguments import Array, Function, Point
from .formats import subscripted


class Undefined(ValueError):
    """J or its gradient has no finite value at this point."""


class UserCost:
    """The user's J, and their formula for its gradient, seen as functions of a flat float array.

    They are always called with a copy, in the form that the start had: a number, a list or a column.
    """

    def __init__(self, J: Function, w0: Point, grad: Function | None = None) -> None:
        self.J = J
        self.formula = getattr(J, "grad", None) if grad is None else grad
        if not callable(J) or not (self.formula is None or callable(self.formula)):
            raise TypeError("J and grad must be functions. Pass the name alone: J, not J(w).")
        start = arguments.point(w0)
        self.shape = start.shape
        self.start = start.ravel()
        self.shaped: Function = np.ndarray.copy if start.ndim == 1 else self._reshaped
        names = getattr(J, "names", None)
        if names and len(names) != start.size:
            raise ValueError(
                f"This cost has {len(names)} parameters ({', '.join(names)}), "
                f"but the start has {start.size}. Give one number for each."
            )

    @property
    def names(self) -> list[str]:
        """What to call each parameter."""
        names = getattr(self.J, "names", None)
        if names:
            return list(names)
        first = 0 if self.letter == "θ" else 1  # a model's parameters count from its intercept
        return subscripted(self.letter, self.start.size, first)

    @property
    def letter(self) -> str:
        return letter_of(self.J)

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

    def by_formula(self, w: Array, *rows: Any) -> Array:
        """The gradient as the user wrote it."""
        if self.formula is None:
            raise TypeError("Minibatches need a gradient that takes rows: pass grad=, as grad(w, rows).")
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
        if array.size != self.start.size or not arguments.is_flat(array):
            raise ValueError(
                f"{name} has shape {array.shape}, but w has {self.start.size} parameter(s). "
                "Give one number for each parameter."
            )
        return array.ravel()

    @property
    def how_it_is_called(self) -> str:
        form = "a single number"
        if self.shape:
            form = f"an array of {self.start.size} numbers: w[0], w[1] and so on"
        return f"J is called with one argument, w. Like your start, that is {form}."


def letter_of(J: Function) -> str:
    """What to call all of J's parameters together."""
    names = getattr(J, "names", None) or [getattr(J, "letter", "w")]
    return names[0][0]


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
