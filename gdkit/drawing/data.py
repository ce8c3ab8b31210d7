"""Which rows of the data a picture shows, and the box round them."""

import numpy as np

from ..models import MeanSquaredError
from .geometry import Box

SIDE_MARGIN = 0.06  # as a share of the data's width
END_MARGIN = 0.25  # above and below, where a poor line needs room


def thinned(m: int, most: int = 1000) -> np.ndarray:
    """Which of m rows to draw. More dots would add time and hide each other."""
    if m <= most:
        return np.arange(m)
    return np.random.default_rng(0).choice(m, most, replace=False)


def data_box(J: MeanSquaredError) -> Box:
    across = SIDE_MARGIN * np.ptp(J.X) or 1
    up = END_MARGIN * np.ptp(J.y) or 1
    return Box(J.X.min() - across, J.X.max() + across, J.y.min() - up, J.y.max() + up)
