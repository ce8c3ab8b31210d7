"""Compare and describe results, whatever container they come in."""

import itertools
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from ..formats import plural

KINDS = {bool: "True or False", int: "a number", float: "a number", str: "a word"}


def simple(value: Any) -> Any:
    """Arrays, tuples and pandas columns all become plain lists."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, complex) and value.imag == 0:  # as np.roots and np.linalg.eig may give
        return value.real
    if isinstance(value, Real) and not isinstance(value, int):  # a Fraction, say
        return float(value)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [simple(item) for item in value]
    return value


def alike(got: object, right: object, tolerance: float) -> bool:
    if isinstance(right, list):
        if not isinstance(got, list) or len(got) != len(right):
            return False
        return all(map(alike, got, right, itertools.repeat(tolerance)))
    if isinstance(got, list) and len(got) == 1:  # such as the 1 × 1 matrix that e.T @ e makes
        return alike(got[0], right, tolerance)
    if isinstance(right, str):
        return isinstance(got, str) and got.strip().lower() == right.strip().lower()
    if isinstance(got, int | float) and isinstance(right, int | float):
        return abs(got - right) <= max(tolerance * abs(right), 1e-9)
    return False


def blank(value: object) -> bool:
    return value is ... or (isinstance(value, list) and any(map(blank, value)))


def outline(value: object) -> str:
    """A result's shape in words: "a list of 3 numbers"."""
    if not isinstance(value, list):
        return KINDS.get(type(value), f"a {type(value).__name__}")
    inner = {outline(item) for item in value}
    if inner == {"a number"}:
        return f"a list of {plural(len(value), 'number')}"
    return f"a list of {plural(len(value), 'item')}" + (f" (each {inner.pop()})" if len(inner) == 1 else "")


def written(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(written, value[:8]))}{', ...' if len(value) > 8 else ''}]"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)[:200]
