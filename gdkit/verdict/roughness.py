"""Is J smooth? A noisy or rounded one makes nonsense of differences with a small nudge."""

import numpy as np

from ..support.arguments import Array
from ..support.nudge import CLEAR, EPS, NUDGE
from .history import History

# Places along a short row. They are uneven, or the treads of a rounded J could line up with them.
PLACES = np.arange(1, 17) + np.sin(np.arange(1, 17) ** 2) / 3
WINDOW = 5  # so many points always leave something over when a cubic is put through them
SPACINGS = NUDGE * 4.0 ** np.arange(7)  # as shares of each parameter's size
STEADY = (
    8  # noise is the same at the next spacing, within this factor. What a curve leaves is 256 times more.
)


def measure(history: History) -> float:
    """The size of J's noise or rounding near the start, or 0 if it is as smooth as floats allow."""
    start, g = history.path[0], history.grads[0]
    # A parameter that starts at 0 has no size to go by. Take the move that would use up all of J.
    reach = np.fmin(abs(history.costs[0] / g), 1)
    sizes = np.where(start != 0, abs(start), np.where(reach > 0, reach, 1))
    downhill = np.where(g > 0, -sizes, sizes)
    finer = None
    for spacing in SPACINGS:
        heights = np.array([history.height(start + spacing * place * downhill) for place in PLACES])
        if np.count_nonzero(np.diff(heights)) < len(PLACES) / 3:  # all on a few treads: look wider
            continue
        rough = _left_over(heights)
        if not rough > CLEAR * EPS * abs(heights).max():
            return 0.0
        if finer is not None:
            return rough if rough < STEADY * finer else 0.0
        finer = rough
    return 0.0


def _left_over(heights: Array) -> float:
    """What a smooth curve can't explain. The median, because one corner in the row is not roughness."""
    return float(np.median(abs(_WEIGHTS @ (heights - heights[0]))))


def _weights(first: int) -> Array:
    """The sum of a window's heights that is zero on any cubic, and leaves noise at its own size."""
    window = slice(first, first + WINDOW)
    gaps = np.subtract.outer(PLACES[window], PLACES[window]) + np.eye(WINDOW)
    weights = np.zeros(len(PLACES))
    weights[window] = 1 / gaps.prod(axis=1)
    return weights / np.linalg.norm(weights)


_WEIGHTS = np.array([_weights(first) for first in range(len(PLACES) - WINDOW + 1)])
