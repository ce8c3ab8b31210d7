"""Check what a caller hands in, their cost included, and say what to change when it won't do."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import slips

Array = NDArray[Any]
Point = Any  # one number, or an array of them
Function = Callable[..., Any]
Keywords = dict[str, Any]  # for a call, most often of `descend`

MAX_STEPS = 1_000_000
MAX_PARAMETERS = 10_000
MAX_RECORDED = 50_000_000  # steps × parameters: 800 MB of path and gradients


def floats(values: Any) -> Array:
    """A fresh array of floats. A complex number, which is what Python makes of (-1.0) ** 0.5, becomes NaN."""
    if hasattr(values, "detach"):  # a PyTorch tensor
        values = values.tolist()
    return np.array(math.nan if isinstance(values, complex) else values, dtype=float)


def numbers(values: Any, name: str) -> Array:
    """A fresh float copy of `values`, all of them finite."""
    try:
        if values is None or (isinstance(values, np.ndarray) and values.dtype.kind == "c"):
            raise TypeError("not real numbers")
        array = floats(values)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of one length ({error}).") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give it at least one number.")
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0][0]
        raise ValueError(f"{name} has a missing (NaN) or infinite value at position {row}. Replace it.")
    return array


def point(w: Any, name: str = "The start") -> Array:
    array = numbers(w, name)
    if array.squeeze().ndim > 1:
        raise ValueError(f"{name} has shape {array.shape}. Give one number, or a flat list such as [3, 4].")
    if array.size > MAX_PARAMETERS:
        raise ValueError(f"{name} has {array.size:,} parameters. The limit is {MAX_PARAMETERS:,}.")
    return array


def positive(value: Any, name: str, example: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive, finite number such as {example}, not {value!r}.")
    return float(value)


def count(value: Any, name: str, least: int, most: int = 10**9) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def check_fraction(value: Any, name: str) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise ValueError(f"{name} must be at least 0 and less than 1, such as 0.9, not {value!r}.")


def sizes(values: Any, name: str, n: int) -> Array:
    """A positive size for each of n parameters, from one number or from n."""
    array = numbers(values, name).ravel()
    if array.size not in (1, n) or (array <= 0).any():
        raise ValueError(f"{name} must be one positive number, or one for each of the {n} parameter(s).")
    return np.broadcast_to(array, n).copy()


class Undefined(ValueError):
    """J or its gradient has no finite value at this point."""


class UserCost:
    """The user's J, and their formula for its gradient, as functions of a flat array of floats.

    They are always called with a copy, in the form that the start had: a number, a list or a column.
    """

    def __init__(self, J: Function, w0: Point, grad: Function | None = None) -> None:
        self.J: Any = J
        self.formula: Any = getattr(J, "grad", None) if grad is None else grad
        start = point(w0)
        self.shape = start.shape
        self.start = start.ravel()
        self.shaped: Function = np.ndarray.copy if start.ndim == 1 else self._reshaped
        if not callable(J) or not (self.formula is None or callable(self.formula)):
            raise TypeError("J and grad must be functions. Pass the name alone: J, not J(w).")
        if len(getattr(J, "names", None) or self.start) != start.size:
            raise slips.wrong_start(J, start.size)

    @property
    def w0(self) -> Point:
        """The start, in the form that it was given."""
        return self.shaped(self.start)

    def _reshaped(self, w: Array) -> Point:
        return w.reshape(self.shape).copy() if self.shape else float(w[0])

    def cost(self, w: Array) -> float:
        try:
            value = self.J(self.shaped(w))
        except (ArithmeticError, ValueError) as error:  # 1/0, math.log(-1), an overflow
            raise Undefined(f"{type(error).__name__}: {error}") from error
        if not isinstance(value, float):
            slips.check_one_number(value)
            value = floats(value).item()
        if not math.isfinite(value):
            raise Undefined(f"J came out as {value}")
        return value

    def height(self, w: Array) -> float:
        """J at a point that the run never visited. If J fails there, in whatever way, this is NaN."""
        try:
            return self.cost(w)
        except Exception:
            return math.nan

    def flat(self, value: Any, name: str) -> Array:
        """A gradient or a new w as a fresh flat array, with one entry for each parameter."""
        if type(value) is np.ndarray and value.shape == self.start.shape:  # the usual case, kept quick
            return value.astype(float)
        array = floats(value)
        if value is None or array.size != self.start.size or array.squeeze().ndim > 1:
            raise slips.wrong_size(name, value, self.start.size)
        return array.ravel()
