"""Takes matplotlib's place in the site's browser test. It draws nothing, but chooses the explorer's ticks."""

import math
import sys
from unittest.mock import MagicMock

import numpy as np


class MaxNLocator:
    def __init__(self, bins, integer=False, steps=(1, 2, 5, 10)):
        self.bins, self.integer, self.steps = bins, integer, steps

    def tick_values(self, low, high):
        least = max((high - low) / self.bins, 1 if self.integer else 1e-300)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(step * power for step in self.steps if step * power >= least)
        return [k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)]


def legend(handles, labels, **_):
    return MagicMock(get_texts=lambda: [MagicMock() for _ in labels])


def subplots(rows, columns, **_):
    return MagicMock(), np.fromiter((MagicMock(legend=legend) for _ in range(rows * columns)), object)


colormaps = MagicMock()
for name in ["axes", "collections", "figure", "lines", "patches", "path", "pyplot", "text", "ticker"]:
    globals()[name] = sys.modules[f"matplotlib.{name}"] = MagicMock()
sys.modules["matplotlib.ticker"].MaxNLocator = MaxNLocator
sys.modules["matplotlib.pyplot"].subplots = subplots
sys.modules["matplotlib.pyplot"].gcf().get_figwidth.return_value = 10  # for an explorer's saved picture
