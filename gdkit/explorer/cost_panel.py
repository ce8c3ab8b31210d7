"""The last panel of `explore`: the cost at each step, on an axis that holds still as α changes."""

import math

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..arguments import Array
from ..drawing.cost_axis import cost_label, wants_log
from ..drawing.data import has_held_out_cost, held_out_cost
from ..drawing.geometry import TINY, Box
from ..drawing.terrain import Terrain, least_cost
from ..run import Run
from .run_panel import Pieces, RunPanel

# A log axis spans these powers of ten, from the height of the start.
POWERS_BELOW = 8
POWERS_ABOVE = 3
MOST_POWERS_FITTED = 11  # a run that converges falls about this far
WIDE_FALL = 30  # a run that divides J by less than this would look flat on a log axis
GROUND_SHOWN = 80  # a plain axis reaches above this percentage of the landscape
RING = "m0,-4a4,4 0 1 0 .01,0"  # path data, from the centre
KEY_LINE = "m-7,0h14"


class CostPanel(RunPanel):
    def __init__(
        self,
        terrain: Terrain,
        first_cost: float,
        reached: float | None,
        goal: Array | None,
        steps: int,
        batch: int | None,
        log: bool | None,
        width: int,
    ) -> None:
        """`reached` is the lowest cost in the trial runs. With no trials, the axis fits the ground."""
        heights = terrain.curve[:, 1] if terrain.is_curve else terrain.z.filled(np.nan)
        heights = np.append(heights[np.isfinite(heights)], first_cost)
        low = heights.min()
        if goal is not None:
            low = min(low, terrain.objective.cost(goal))
        held_out = _held_out_landmarks(terrain, goal)
        least = None if held_out is not None else least_cost(terrain.objective)  # two costs share the axis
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
        elif reached is not None or terrain.is_slice:  # a run doesn't keep to a slice's heights
            bottom, top = _padded(low, first_cost)
        else:
            bottom, top = _padded(low, max(first_cost, np.percentile(heights, GROUND_SHOWN)))
        if held_out is not None:
            bottom, top = _widened(bottom, top, held_out, log)
        self.steps_an_epoch = math.ceil(len(terrain.objective.J.y) / batch) if batch else 1
        self.in_epochs = bool(batch)
        box = Box(0, steps / self.steps_an_epoch, bottom, top)
        label = cost_label(self.least, log)
        super().__init__(
            box,
            width,
            "The cost, step by step",
            "epoch" if batch else "step k",
            label,
            log=log,
            whole=not batch,
        )
        if held_out is not None:
            self.add_key(
                [("path key-line", KEY_LINE, "training"), ("held-path key-line", KEY_LINE, "held out")]
            )

    def trails(self, run: Run, count: int) -> Pieces:
        line, heads = self.path(self._curve(run.costs)[:count])
        pieces = {"path": line, "heads": heads}
        held_out = run.held_out_costs
        if held_out is not None:
            pieces["held-path"], _ = self.path(self._curve(held_out)[:count])
        return pieces

    def positions(self, run: Run, steps: Array) -> Pieces:
        pieces = {"now": self.dots(self._curve(run.costs)[steps])}
        held_out = run.held_out_costs
        if held_out is not None:
            dots = self.dots(self._curve(held_out)[steps])
            pieces["held-now"] = [dot + RING if dot else "" for dot in dots]
        return pieces

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        labels = list(runs) if len(runs) > 1 else None
        plot.cost(*runs.values(), ax=ax, labels=labels, log=self.log, epochs=self.in_epochs)

    def _curve(self, heights: Array) -> Array:
        if self.log:
            heights = np.log10(np.maximum(heights - (self.least or 0), TINY))
        return np.column_stack([np.arange(len(heights)) / self.steps_an_epoch, heights])


def _held_out_landmarks(terrain: Terrain, goal: Array | None) -> Array | None:
    """The held-out cost at the start and at the low point, if J has one."""
    objective = terrain.objective
    if not has_held_out_cost(objective.J):
        return None
    points = [objective.start] if goal is None else [objective.start, goal]
    costs = np.array([held_out_cost(objective.J, objective.shaped(w)) for w in points])
    return costs[np.isfinite(costs)]


def _widened(bottom: float, top: float, costs: Array, log: bool) -> tuple[float, float]:
    """An axis that holds these costs too."""
    if log:
        powers = np.log10(costs[costs > 0]).clip(min=top - POWERS_BELOW)
        return min([bottom, *np.floor(powers)]), max([top, *np.ceil(powers)])
    pad = 0.1 * (top - bottom)
    return min([bottom, *(costs - pad)]), max([top, *(costs + pad)])


def _powers(height: float) -> tuple[float, float]:
    power = round(math.log10(height)) if height > 0 else 0
    return power - POWERS_BELOW, power + POWERS_ABOVE


def _fitted_powers(heights: Array) -> tuple[float, float]:
    """From just under what the runs reach, or the low point, to just over the start."""
    low, reached, first = np.log10(np.maximum(heights, TINY)).tolist()
    bottom = max(low, reached - 1, first - MOST_POWERS_FITTED)
    return math.ceil(bottom) - 1, math.ceil(first) + 1


def _padded(low: float, high: float) -> tuple[float, float]:
    pad = 0.1 * (high - low) or 1
    return low - pad, high + 3 * pad  # more room above, to see a run climb
