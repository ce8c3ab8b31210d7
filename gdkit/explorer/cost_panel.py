"""The last panel of `explore`: the cost at each step, on an axis that holds still as α changes."""

import math

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..drawing.cost_axis import cost_label, wants_log
from ..drawing.geometry import TINY, Box
from ..drawing.terrain import Terrain, least_cost
from ..run import Run
from ..support.arguments import Array
from .run_panel import Pieces, RunPanel

# A log axis spans these powers of ten, from the height of the start.
POWERS_BELOW = 8
POWERS_ABOVE = 3
WIDE_FALL = 30  # a run that divides J by less than this would look flat on a log axis
GROUND_SHOWN = 80  # a plain axis reaches above this percentage of the landscape


class CostPanel(RunPanel):
    def __init__(
        self,
        terrain: Terrain,
        first_cost: float,
        reached: float | None,
        goal: Array | None,
        steps: int,
        log: bool | None,
        width: int,
    ) -> None:
        """`reached` is the lowest cost in the trial runs. With no trials, the axis fits the ground."""
        heights = terrain.curve[:, 1] if terrain.is_curve else terrain.z.filled(np.nan)
        heights = np.append(heights[np.isfinite(heights)], first_cost)
        low = heights.min()
        if goal is not None:
            low = min(low, terrain.objective.cost(goal))
        least = least_cost(terrain.objective)
        if reached is not None:
            low = reached if goal is None else min(reached, terrain.objective.cost(goal))
            floor = least or 0
            if log is None:
                log = bool(least is not None or low >= 0) and first_cost - floor > WIDE_FALL * (
                    reached - floor
                )
        log = wants_log(log, least, low, first_cost)
        self.least = least if log else None  # a plain axis shows J itself
        if log and reached is not None:
            bottom, top = _fitted_powers(np.array([low, reached, first_cost]) - (least or 0))
        elif log:
            bottom, top = _powers(max(first_cost, np.median(heights)) - (least or 0))
        elif terrain.is_curve:  # level with the curve beside it
            bottom, top = terrain.box.bottom, terrain.box.top
        elif reached is not None:
            bottom, top = _padded(low, first_cost)
        else:
            bottom, top = _padded(low, max(first_cost, np.percentile(heights, GROUND_SHOWN)))
        box = Box(0, steps, bottom, top)
        label = cost_label(self.least, log)
        super().__init__(box, width, "The cost, step by step", "step k", label, log=log, whole=True)

    def trails(self, run: Run, count: int) -> Pieces:
        line, heads = self.path(self._curve(run)[:count])
        return {"path": line, "heads": heads}

    def positions(self, run: Run, steps: Array) -> Pieces:
        return {"now": self.dots(self._curve(run)[steps])}

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        labels = list(runs) if len(runs) > 1 else None
        plot.cost(*runs.values(), ax=ax, labels=labels, log=self.log)

    def _curve(self, run: Run) -> Array:
        heights = run.costs
        if self.log:
            heights = np.log10(np.maximum(heights - (self.least or 0), TINY))
        return np.column_stack([np.arange(len(heights)), heights])


def _powers(height: float) -> tuple[float, float]:
    power = round(math.log10(height)) if height > 0 else 0
    return power - POWERS_BELOW, power + POWERS_ABOVE


def _fitted_powers(heights: Array) -> tuple[float, float]:
    """From just under what the runs reach, or the low point, to just over the start."""
    low, reached, first = np.log10(np.maximum(heights, TINY)).tolist()
    bottom = max(low, reached - 1, first - POWERS_BELOW)
    return math.ceil(bottom) - 1, math.ceil(first) + 1


def _padded(low: float, high: float) -> tuple[float, float]:
    pad = 0.1 * (high - low) or 1
    return low - pad, high + 3 * pad  # more room above, to see a run climb
