"""The flat panels of `explore`: the map, the data, and the cost at each step."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..arguments import Array, Function
from ..drawing.cost_curves import cost_label, curves_of, wants_log
from ..drawing.data import PredictionView, view_of
from ..drawing.geometry import TINY, Box, tangent_ends
from ..drawing.maps import draw_map
from ..drawing.terrain import Terrain, least_cost
from ..formats import number
from ..gradients import Objective
from ..run import Run
from .panel import HEIGHT, Panel, Pieces, ticks

HEADED_STEPS = 6  # the first steps get arrowheads, except in a race, which they would clutter
MOST_DOTS = 400
MOST_MOVING_DOTS = 40  # each is sent again for every step
# A log axis reaches at least the first of these powers of ten below the start, if the least cost is known,
# and never more than the second.
POWERS_BELOW = (6, 13)

# Path data for a marker, from its centre.
RING = "m0,-3a3,3 0 1 0 .01,0"
SQUARE = "m-2.3,-2.3h4.6v4.6h-4.6z"
KEY_LINE = "m-7,0h14"
# The style and marker of a point, by whether it is of the second class, and whether it is held out.
POINTS = {
    (False, False): ("data", "h0"),
    (False, True): ("hollow", RING),
    (True, False): ("second", SQUARE),
    (True, True): ("second hollow", SQUARE),
}


class RunPanel(Panel, ABC):
    """A panel on which runs are drawn."""

    @abstractmethod
    def trails(self, run: Run, count: int) -> Pieces:
        """What the first `count` points of a run leave behind them."""

    @abstractmethod
    def positions(self, run: Run, steps: Array) -> Pieces:
        """Where the run is at each of these steps."""

    @abstractmethod
    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        """Draw the same panel with matplotlib."""


class MapPanel(RunPanel):
    def __init__(self, terrain: Terrain, width: int, is_race: bool = False) -> None:
        across, up = terrain.box.span
        if terrain.is_curve:
            title = "The cost"
        elif terrain.is_slice:
            title = "A slice of J"
        elif math.isclose(across / up, width / HEIGHT):
            title = "Contours of J"
        else:
            title = "Contours of J (unequal scales)"
        super().__init__(terrain.box, width, title, *terrain.axis_names)
        self.terrain = terrain
        self.arrows = 0 if is_race else HEADED_STEPS
        self.add_terrain(terrain)

    def trails(self, run: Run, count: int) -> Pieces:
        points = self.terrain.place(run)[:count]
        line, heads = self.path(points, self.arrows)
        return {"path": line, "heads": heads, "dots": self.dots(points)}

    def positions(self, run: Run, steps: Array) -> Pieces:
        points = self.terrain.place(run)[steps]
        if not self.terrain.is_curve:
            return {"now": self.dots(points)}
        tangents = np.stack(tangent_ends(points, run.grads[steps], self.box), axis=1)
        return {"tangent": list(map(self.line, tangents)), "now": self.dots(points)}

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        draw_map(ax, self.terrain, list(runs.values()))


class DataPanel(RunPanel):
    """The data, and the model that θ stands for."""

    def __init__(self, J: Function, width: int) -> None:
        self.view = view = view_of(J)
        super().__init__(view.box, width, view.title, *view.axis_names)
        for kind, points in view.groups(MOST_DOTS).items():
            style, marker = POINTS[kind]
            self.add(style, self.dots(points, marker))
        if isinstance(view, PredictionView):
            self.add("contour", self.line(view.guide))
            self.x_ticks = list(enumerate(view.data.classes))
        self.add_key([(*POINTS[kind], words) for kind, words in view.key().items()])

    def trails(self, run: Run, count: int) -> Pieces:
        return {}

    def positions(self, run: Run, steps: Array) -> Pieces:
        view, thetas = self.view, run.rows[steps]
        if not isinstance(view, PredictionView):
            drawn = list(map(view.shapes, thetas))
            return {style: ["".join(map(self.line, each[style])) for each in drawn] for style in drawn[0]}
        some = view.data.sample(MOST_MOVING_DOTS)
        points = [view.points(theta, some) for theta in thetas]
        return {
            "dots": ["".join(self.dots(training)) for training, _ in points],
            "rings": ["".join(self.dots(held_out, RING)) for _, held_out in points],
        }

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        plot.fit(self.view.data.J, *runs.values(), ax=ax)


class CostPanel(RunPanel):
    """Its axis holds still as α changes. Its top follows the start, so every run begins in the picture."""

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
        """The axis reaches down to the lowest of these runs and of the map. It may count `epochs`."""
        has_held_out = getattr(objective.J, "held_out", None) is not None
        least = None if has_held_out else least_cost(objective)  # two costs would share the axis
        costs = [curve for run in runs for curve in curves_of(run).values()]
        if terrain:
            costs.append(terrain.curve[:, 1] if terrain.is_curve else terrain.z.compressed())
        self.low = np.nan_to_num(np.fmin.reduce(np.hstack([np.nan, *costs])))
        first = runs[0].costs[0] if runs else 1
        self.log = wants_log(log, least, self.low, first)
        self.least = least if self.log else None  # a plain axis shows J itself
        if self.least is not None:
            self.low = min(self.low, self.least + (first - self.least) / 10 ** POWERS_BELOW[0])
        self.steps_an_epoch = runs[0].steps_an_epoch if epochs and runs else 1
        end = steps / self.steps_an_epoch
        across = "epoch" if epochs else "step k"
        super().__init__(
            Box(0, end, 0, 1), width, "The cost, step by step", across, cost_label(self.least, self.log)
        )
        self.x_ticks = ticks(0, end, width, whole=end >= 1)
        if has_held_out:
            self.add_key([("path", KEY_LINE, "training"), ("held-path", KEY_LINE, "held out")])

    def fit_to(self, runs: dict[str, Run]) -> str:
        """Set the axis for runs from one start. Returns its ticks."""
        firsts = [self.low, *(curve[0] for run in runs.values() for curve in curves_of(run).values())]
        low, high = self._heights(np.array([np.nanmin(firsts), np.nanmax(firsts)]))
        if not self.log:
            pad = 0.1 * (high - low) or 1  # three times as much above, to see a climb
            self.box = self.box._replace(bottom=low - pad, top=high + 3 * pad)
            return self.axis(1)
        top = math.ceil(high + 0.3)
        bottom = math.floor(max(low - 0.1, high - POWERS_BELOW[1]))
        self.box = self.box._replace(bottom=bottom, top=top)
        powers = ticks(bottom, top, self.width, whole=True)
        return self.axis(1, [(power, number(np.power(10, power))) for power, _ in powers])

    def _heights(self, costs: Array) -> Array:
        return np.log10(np.maximum(costs - (self.least or 0), TINY)) if self.log else costs

    def _points(self, costs: Array) -> Array:
        return np.column_stack([np.arange(len(costs)) / self.steps_an_epoch, self._heights(costs)])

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
        if not self.log:  # or a run that stalls would fill the picture, as one that falls does
            self.fit_to(runs)
            ax.set_ylim(self.box[2:])
