"""Check what a caller hands in, and say what to change when it won't do."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = Any  # one number, or an array of them
Function = Callable[..., Any]

MAX_STEPS = 1_000_000
MAX_PARAMETERS = 10_000
MAX_RECORDED = 50_000_000  # steps × parameters: 800 MB of path and gradients


def numbers(values: Any, name: str) -> Array:
    """A fresh float copy of `values`, all of them finite."""
    try:
        if values is None or np.iscomplexobj(values):
            raise TypeError("not real numbers")
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of one length ({error}).") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give it at least one number.")
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0][0]
        raise ValueError(
            f"{name} has a missing (NaN) or infinite value at position {row}. Replace it or leave it out."
        )
    return array


def is_flat(array: Array) -> bool:
    """One number, a row or a column, but not a grid."""
    return array.size == max(array.shape, default=1)


def point(w: Any, name: str = "The start") -> Array:
    array = numbers(w, name)
    if not is_flat(array):
        raise ValueError(f"{name} has shape {array.shape}. Give one number, or a flat list such as [3, 4].")
    if array.size > MAX_PARAMETERS:
        raise ValueError(f"{name} has {array.size:,} parameters. The limit is {MAX_PARAMETERS:,}.")
    return array


def positive(value: Any, name: str, example: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive, finite number such as {example}, not {value!r}.")
    return float(value)


def count(value: Any, name: str, least: int, most: int) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def fraction(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise ValueError(f"{name} must be at least 0 and less than 1, such as 0.9, not {value!r}.")
    return float(value)


def tolerance(tol: Any) -> float | None:
    return None if tol is None else positive(tol, "tol", "1e-6 (or None)")


def sizes(values: Any, name: str, n: int) -> Array:
    """A positive size for each of n parameters, from one number or from n."""
    array = numbers(values, name).ravel()
    if array.size not in (1, n) or (array <= 0).any():
        raise ValueError(f"{name} must be one positive number, or one for each of the {n} parameter(s).")
    return np.broadcast_to(array, n).copy()


def nudges(h: Any, w: Array) -> Array:
    steps = sizes(h, "h", w.size)
    if (w + steps == w - steps).any():
        raise ValueError("h is so small that adding it doesn't change w. Give a larger h.")
    return steps
