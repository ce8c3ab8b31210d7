"""Find the bottom of the valley that a run is in, so that the map can hold it."""

import contextlib
import io
import math
import time

import numpy as np

from ..advice.retry import FEW_PARAMETERS
from ..arguments import Array
from ..gradients import Objective

MOVES = 300  # of a simplex, for each parameter
RESTARTS = 6  # a simplex can fold flat on a crease, and a new one gets it going again
FIRST_SIZE = 0.1  # of a simplex, as a share of each parameter
SMALLEST = 1e-4  # as a share of its first size: far less than a picture can show


def bottom(objective: Objective, w: Array, deadline: float) -> Array:
    """A low point near w. It needs no slopes, so corners and flat shoulders don't stop it."""
    if w.size > FEW_PARAMETERS:
        return w
    sizes = FIRST_SIZE * np.fmax(abs(w), abs(w - objective.start))
    sizes[sizes == 0] = sizes.max() or FIRST_SIZE
    # The search goes where the user never did. Whatever J prints or raises there is not their concern.
    with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
        for _ in range(RESTARTS):
            before, w = w, _simplex_search(objective, w, sizes, deadline)
            if (abs(w - before) <= FIRST_SIZE * sizes).all():
                break
    return w


def _simplex_search(objective: Objective, w: Array, sizes: Array, deadline: float) -> Array:
    """Nelder and Mead's method: keep n + 1 points, and replace the highest by one beyond the others."""

    def corner(at: Array) -> tuple[float, Array]:
        height = objective.height(at)
        return (height if math.isfinite(height) else math.inf), at

    corners = [corner(at) for at in np.vstack([w, w + np.diag(sizes)])]
    for _ in range(MOVES * w.size):
        corners.sort(key=lambda each: each[0])
        (lowest, best), (highest, worst) = corners[0], corners[-1]
        if (abs(worst - best) <= SMALLEST * sizes).all() or time.monotonic() > deadline:
            break
        middle = sum(at for _, at in corners[:-1]) / w.size
        new = corner(2 * middle - worst)  # reflect
        if new[0] < lowest:
            new = min(new, corner(3 * middle - 2 * worst), key=lambda each: each[0])  # and go further
        elif new[0] >= corners[-2][0]:
            new = corner((middle + worst) / 2)  # too far: stay inside
        if new[0] < highest:
            corners[-1] = new
        else:  # shrink towards the lowest
            corners[1:] = [corner((best + at) / 2) for _, at in corners[1:]]
    return corners[0][1]
