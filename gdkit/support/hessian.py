"""The matrix of second derivatives, for Newton's method."""

import numpy as np

from .arguments import Array, Function, Point

NUDGE = 1e-4  # wider than for a slope, because the gradient may itself come from differences


def hessian(grad: Function, w: Point, start: Point) -> Array:
    """How the gradient changes as each parameter is nudged. The start shows how large each one is."""
    sizes = np.maximum(abs(np.ravel(w)), abs(np.ravel(start)))
    sizes[sizes <= NUDGE**3 * sizes.max()] = sizes.max() or 1  # one at zero has no size of its own
    rows = []
    for nudge in np.diag(NUDGE * sizes):
        move = nudge.reshape(np.shape(w))
        rows.append(np.ravel(grad(w + move) - grad(w - move)) / (2 * nudge.max()))
    H = np.array(rows)
    return (H + H.T) / 2


def solve(H: Array, g: Point) -> Point:
    """The step x for which H x = g. Along a direction with no curvature at all, it doesn't move."""
    if not np.isfinite(H).all():
        raise OverflowError("the curvature is too large to store")
    units = 1 / np.sqrt(np.where(H.diagonal() != 0, abs(H.diagonal()), 1))  # alike units lose fewest digits
    step = units * np.linalg.lstsq(H * np.outer(units, units), units * np.ravel(g), rcond=None)[0]
    return step.reshape(np.shape(g))
