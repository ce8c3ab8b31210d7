"""The cost at each step, on axes that are chosen so that the runs on show can be seen.

Each axis is one of a few sizes, the smallest that holds the runs. So it holds still from notch to notch
until they outgrow it, or shrink into a corner of it.
"""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from .. import plot
from ..arguments import Array
from ..drawing.cost_curves import FIRST_POINTS, LARGEST, cost_label, curves_of, wants_log, zero_label
from ..drawing.geometry import Box
from ..drawing.terrain import Terrain, least_cost
from ..formats import number
from ..gradients import Objective
from ..outcome import TOL
from ..run import Run
from .panel import Pieces, Ticks, ticks
from .run_panels import RING, RunPanel

ZOOM = 3  # each height of the cost axis is this many times the next
SHORTENING = 4  # and each length of the step axis
DECADES = 15  # the usual height of a log axis, which holds a run that has converged
SLACK = 1.04  # a run may end a little below the lowest cost that was known
MARGIN = 0.04  # above and below, as a share of the height
ROOM = 0.1  # for a key at the top, or for 0 at the foot of a log axis
LARGEST_IN_FULL = 4  # a power of ten. Larger ones would reach the name of the axis.
KEY_LINE = "m-7,0h14"


class CostPanel(RunPanel):
    def __init__(
        self,
        objective: Objective,
        runs: Sequence[Run],
        terrain: Terrain | None,
        steps: int,
        epochs: bool,
        log: bool | None,
        width: int,
    ) -> None:
        """These runs and the map show how low J can go. The other axis may count `epochs`."""
        has_held_out = getattr(objective.J, "held_out", None) is not None
        least = None if has_held_out else least_cost(objective)  # two costs would share the axis
        costs = [curve for run in runs for curve in curves_of(run).values()]
        if terrain:
            costs.append(terrain.curve[:, 1] if terrain.is_curve else terrain.z.compressed())
        self.low = np.nan_to_num(np.fmin.reduce(np.hstack([np.nan, *costs]))) if least is None else least
        self.log = wants_log(log, least, self.low, runs[0].costs[0] if runs else 1)
        self.least = (least or 0) if self.log else 0  # a plain axis shows J itself
        self.steps = steps
        self.steps_an_epoch = runs[0].steps_an_epoch if epochs and runs else 1
        names = "epoch" if epochs else "step k", cost_label(runs, self.least, self.log)
        super().__init__(Box(0, steps / self.steps_an_epoch, 0, 1), width, "The cost, step by step", *names)
        if has_held_out:
            self.add_key([("path", KEY_LINE, "training"), ("held-path", KEY_LINE, "validation")])

    def fit_to(self, runs: Sequence[Run]) -> list[str]:
        """Set the axes for runs from one start. Returns the ticks of each."""
        curves = [curve for run in runs for curve in curves_of(run).values()]
        gaps = np.concatenate(curves) - self.least
        zero = zero_label(gaps) if self.log else ""
        bottom, top = self._range(runs, bool(zero))
        self.box = self.box._replace(bottom=bottom, top=top)
        heights = [self._points(curve)[:, 1] for curve in curves]
        last_seen = max(np.flatnonzero((bottom <= each) & (each <= top)).max(initial=1) for each in heights)
        steps = self.steps
        while steps > SHORTENING * last_seen:
            steps = math.ceil(steps / SHORTENING)
        end = steps / self.steps_an_epoch
        self.box = self.box._replace(right=end)
        across = ticks(0, end, self.width, whole=end >= 1)
        return [self.axis(0, across), self.axis(1, self._log_ticks(zero) if self.log else None)]

    def both_axes(self) -> list[str]:
        """The background has no ticks, as they come with each frame."""
        return ["", ""]

    def _range(self, runs: Sequence[Run], has_zero: bool) -> tuple[float, float]:
        """The bottom and the top: a size below the start, and a size above it."""
        firsts = self._heights(np.array([curve[0] for run in runs for curve in curves_of(run).values()]))
        start = max(firsts[np.isfinite(firsts)], default=0.0)
        depth = start - float(self._heights(np.array(self.low)))
        usual = self._usual_size(start, depth)
        rises = self._rises_to_hold(runs, start, DECADES / ZOOM if self.log else ZOOM * usual)
        down, up = -rises.min(initial=0), rises.max(initial=0)
        is_level = max(down, up) <= TOL * min(abs(depth), usual)  # any wobbles are only rounding
        if is_level or has_zero:
            down = max(down, usual)
        headroom = max(down, up) / ZOOM**2
        down = _next_size(max(down, headroom), usual)
        up = _next_size(max(up, headroom), usual)
        below = ROOM + 2 * MARGIN if has_zero else MARGIN
        above = ROOM if self.key else MARGIN
        return start - down - below * (down + up), start + up + above * (down + up)

    def _usual_size(self, start: float, depth: float) -> float:
        """The size that suits a good run. J is known to go `depth` below the start."""
        if self.log:
            return SLACK * depth if 0 < depth < DECADES / ZOOM else DECADES
        return SLACK * abs(start - min(self.low, 0) or start) or 1.0  # a plain axis reaches down to 0

    def _rises_to_hold(self, runs: Sequence[Run], start: float, far: float) -> Array:
        """Heights above the start. A run that diverges is followed only as far as `far`."""
        all_diverge = all(run.outcome == "diverged" for run in runs)
        kept = FIRST_POINTS if all_diverge else 1  # in a race, even its first steps could flatten the others
        rises: list[float] = []
        for run in runs:
            for curve in curves_of(run).values():
                rise = self._heights(curve) - start
                rise = rise[np.isfinite(rise)]
                if run.outcome == "diverged":
                    rise[kept:] = rise[kept:].clip(-far, far)
                rises.extend(rise)
        return np.clip(rises, -LARGEST, LARGEST)

    def _log_ticks(self, zero: str) -> Ticks:
        low, high = self.box[2:]
        foot = [(low, zero)] if zero else []
        low += ROOM * (high - low) if zero else 0
        if high - low >= ZOOM:
            powers = ticks(low, high, self.width, whole=True)
            return foot + [(power, _ten_to_the(power)) for power, _ in powers]
        if high - low >= 1:
            values = LogLocator(subs=(1, 2, 5)).tick_values(10**low, 10**high)
            named = [(value, number(value)) for value in values if low <= math.log10(value) <= high]
        else:
            named = ticks(10**low, 10**high, self.width)
        return foot + [(math.log10(value), label) for value, label in named]

    def _heights(self, costs: Array) -> Array:
        """On a log axis, a cost of zero or less is at minus infinity."""
        with np.errstate(divide="ignore"):
            return np.log10(np.maximum(costs - self.least, 0)) if self.log else costs

    def _points(self, costs: Array) -> Array:
        heights = self._heights(costs)
        heights = np.where(heights == -np.inf, self.box.bottom, heights)
        return np.column_stack([np.arange(len(costs)) / self.steps_an_epoch, heights])

    def trails(self, run: Run, count: int) -> Pieces:
        pieces = {}
        for kind, costs in curves_of(run).items():
            pieces[f"{kind}path"], pieces[f"heads {kind}"] = self.path(self._points(costs)[:count])
        return pieces

    def positions(self, run: Run, steps: Array) -> Pieces:
        return {
            f"{kind}now": self.dots(self._points(costs)[steps], RING if kind else "h0")
            for kind, costs in curves_of(run).items()
        }

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        labels = list(runs) if len(runs) > 1 else None
        plot.cost(*runs.values(), ax=ax, labels=labels, log=self.log, epochs=self.x_label == "epoch")
        if not self.log:  # the same heights as in the live picture
            ax.set(yscale="linear", ylim=self._range(list(runs.values()), has_zero=False))


def _next_size(needed: float, usual: float) -> float:
    """The smallest of …, usual / ZOOM, usual, usual × ZOOM, … that is large enough."""
    return usual * ZOOM ** math.ceil(math.log(needed / usual, ZOOM) - TOL)


def _ten_to_the(power: float) -> str:
    return number(10**power) if power <= LARGEST_IN_FULL else f"1e{power:.0f}"
