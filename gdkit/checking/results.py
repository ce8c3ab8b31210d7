"""Compare and describe results, whatever container they come in."""

import math
import sys
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from ..formats import plural

KINDS = {bool: "a True or False value", int: "a number", float: "a number", str: "a word", type(None): "None"}


class Row(list[Any]):
    """A list that was an array. If it holds one number, as e.T @ e may, it counts as that number."""


def simple(value: Any, kind: type[list[Any]] = list) -> Any:
    """Arrays, tensors, tuples and pandas columns all become lists."""
    if hasattr(value, "__array__"):
        value, kind = (value if hasattr(value, "tolist") else np.asarray(value)).tolist(), Row
    if isinstance(value, complex) and value.imag == 0:  # as np.roots and np.linalg.eig may give
        return value.real
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        return -math.inf if value < 0 else math.inf
    if isinstance(value, Real) and not isinstance(value, int):  # a Fraction, say
        return float(value)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | Row):
        return kind(simple(item, kind) for item in value)
    return value


def alike(got: object, right: object, tolerance: float, floor: float = 0) -> bool:
    """To within `tolerance` as a share, or within `floor`. Two NaNs are alike, and so are two errors."""
    if isinstance(right, list):
        if not isinstance(got, list) or len(got) != len(right):
            return False
        return all(alike(a, b, tolerance, floor) for a, b in zip(got, right, strict=True))
    if isinstance(got, Row) and len(got) == 1:
        return alike(got[0], right, tolerance, floor)
    if isinstance(right, str):
        return isinstance(got, str) and got.strip().lower() == right.strip().lower()
    if isinstance(got, int | float) and isinstance(right, int | float):
        if not math.isfinite(right):
            return repr(got) == repr(right)
        return abs(got - right) <= max(tolerance * abs(right), floor)
    if right is None:
        return got is None
    return isinstance(got, BaseException) and isinstance(right, BaseException)


def entries(value: object) -> list[Any]:
    """Everything in it, however deeply it is nested."""
    return [entry for item in value for entry in entries(item)] if isinstance(value, list) else [value]


def has_nan(value: object) -> bool:
    return any(isinstance(entry, float) and math.isnan(entry) for entry in entries(value))


def other_shape(got: object, right: object, place: str = "") -> str:
    """Words for the first place at which a result has the wrong kind or length."""
    if isinstance(got, Row) and len(got) == 1 and not isinstance(right, list):
        return other_shape(got[0], right, place)
    if isinstance(got, list) and isinstance(right, list) and len(got) == len(right):
        pairs = enumerate(zip(got, right, strict=True))
        return next(filter(None, (other_shape(*pair, f"{place}[{i}]") for i, pair in pairs)), "")
    if outline(got) == outline(right):
        return ""
    subject = f"In your result, the entry {place} is" if place else "Your function gave"
    words = f"{subject} {outline(got)}, where {outline(right)} was expected."
    is_pair = type(got) is list and len(got) == 2 and type(got[0]) is int  # as Python reads 0,5 * w
    if is_pair and isinstance(right, float):
        words += " Did you write a decimal comma? Python needs a point: 0.5, not 0,5."
    return words


def outline(value: object) -> str:
    """A result's shape in words: "a list of 3 numbers"."""
    if not isinstance(value, list):
        return KINDS.get(type(value), f"an object of type {type(value).__name__}")
    inner = {"list" if isinstance(item, list) else outline(item).removeprefix("a ") for item in value}
    noun = inner.pop() if inner in ({"number"}, {"list"}, {"True or False value"}) else "item"
    return f"a list of {plural(len(value), noun)}" if value else "an empty list"


def written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(written, value[:8]))}{', ...' if len(value) > 8 else ''}]"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)[:200]
