"""How far rounding errors move a function's values. That is measured, because J may use float32 inside."""

import math
from typing import Any

import numpy as np

from .arguments import Array, Function

EPS = float(np.finfo(float).eps)  # the gap between 1 and the next float
EPS_32 = float(np.finfo(np.float32).eps)
PLACES = np.array([0, 0.13, 0.29, 0.43, 0.59, 0.71, 0.89, 1])  # uneven, so that no stairs line up with them
PARABOLAS = np.vander(PLACES, 3)
RESIDUALS = np.eye(len(PLACES)) - PARABOLAS @ np.linalg.pinv(PARABOLAS)
MOST_WIDENINGS = 12  # powers of ten, to find a move that changes f at all
SHORT = 1e-5  # a move of this share of w is too short for f to be anything but a parabola
ASIDE = 1e-2  # a move of this share leads away from a zero of f
SAFETY = 10  # the error in one value may be this many times the rounding that was measured
COARSE = (1e-10, 1e-3)  # errors between these shares of f are treated as float32's


def rounding(f: Function, w: Array, move: Array) -> float:
    """Over a short move from w, a smooth f is a parabola. What is left over is rounding, or noise."""
    here = f(w)
    for _ in range(MOST_WIDENINGS):
        if size_of(f(w + move) - here) != 0:
            rises = np.array([f(w + place * move) - here for place in PLACES[1:]])
            return size_of(RESIDUALS[:, 1:] @ rises)
        move = 10 * move
    return 0.0


def precision(f: Function, w: Array) -> float:
    """EPS, or EPS_32 if f is rounded that coarsely. To be smooth at one point is proof of float64."""
    sizes = np.maximum(abs(w), 1)
    least, most = COARSE
    found = EPS
    for at, move in [(w, SHORT * (abs(w) if w.any() else sizes)), (w + ASIDE * sizes, SHORT * sizes)]:
        height = size_of(f(at))
        error = rounding(f, at, move)
        if 0 < error <= least * height:
            return EPS
        # Over a longer move, a corner or a sharp bend would leave more. Rounding leaves the same.
        if error < most * height and rounding(f, at, 10 * move) < 10 * error:
            found = EPS_32
    return found


def fits_float32(values: Array) -> bool:
    return bool((values.astype(np.float32) == values).all())


def size_of(values: Any) -> float:
    """Of a number, or of an array's largest entry."""
    return math.fabs(values if isinstance(values, float) else values.item(abs(values).argmax()))
