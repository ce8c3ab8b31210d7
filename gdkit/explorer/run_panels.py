"""The flat panels of `explore`: the map, the data, and the cost at each step."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..arguments import Array, Function
from ..drawing.cost_curves import cost_label, wants_log
from ..drawing.geometry import TINY, Box, tangent_ends
from ..drawing.maps import draw_map
from ..drawing.model_views import BoundaryView, CurveView, PredictionView, view_of
from ..drawing.terrain import Terrain, least_cost, rows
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


class MapPanel(Panel):
    def __init__(self, terrain: Terrain, width: int, is_race: bool) -> None:
        across, up = terrain.box.span
        title = (
            "Contours of J" if math.isclose(across / up, width / HEIGHT) else "Contours of J (unequal scales)"
        )
        title = "The cost" if terrain.is_curve else "A slice of J" if terrain.is_slice else title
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


class DataPanel(Panel):
    """The data, and the model that θ stands for."""

    def __init__(self, J: Function, width: int) -> None:
        self.view: Any = view_of(J)
        view, data = self.view, self.view.data
        super().__init__(view.box, width, view.title, view.x_label, view.y_label)
        for points, is_second_class, is_held_out in view.groups(MOST_DOTS):
            style, marker = POINTS[is_second_class, is_held_out]
            self.add(style, self.dots(points, marker))
        key = [(*POINTS[bool(i), False], name) for i, name in enumerate(data.classes)]
        if isinstance(view, PredictionView):
            self.add("contour", self.line(view.guide))
            self.x_ticks, key = list(enumerate(data.classes)), []
        self.add_key(key + [(*POINTS[False, True], "held out")] * bool(len(data.held_y)))

    def positions(self, run: Run, steps: Array) -> Pieces:
        view, thetas = self.view, rows(run)[steps]
        if isinstance(view, CurveView):
            return {"fit": [self.line(view.curve(theta)) for theta in thetas]}
        if isinstance(view, BoundaryView):
            drawn = [["".join(map(self.line, lines)) for lines in view.boundary(theta)] for theta in thetas]
            return {"side": [side for _, side in drawn], "fit": [fit for fit, _ in drawn]}
        some = view.sample(MOST_MOVING_DOTS)
        points = [view.points(theta, some) for theta in thetas]
        return {
            "dots": ["".join(self.dots(training)) for training, _ in points],
            "rings": ["".join(self.dots(held_out, RING)) for _, held_out in points],
        }

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        plot.fit(self.view.data.J, *runs.values(), ax=ax)


class CostPanel(Panel):
    """Its axis holds still as α changes. Its top follows the start, so every run begins in the picture."""

    def __init__(
        self,
        objective: Objective,
        runs: Sequence[Run],
        terrain: Terrain | None,
        steps: int,
        batch: int | None,
        log: bool | None,
        width: int,
    ) -> None:
        """The axis reaches down to the lowest of these runs and of the map. A `batch` makes it epochs."""
        has_held_out = getattr(objective.J, "held_out", None) is not None
        least = None if has_held_out else least_cost(objective)  # two costs would share the axis
        costs = np.concatenate([[np.nan], *(curve for run in runs for curve in _curves(run).values())])
        ground: Any = (
            [] if terrain is None else terrain.curve[:, 1] if terrain.is_curve else terrain.z.compressed()
        )
        self.low = np.nan_to_num(np.fmin.reduce([*costs, *ground]))
        first = runs[0].costs[0] if runs else 1
        self.log = wants_log(log, least, self.low, first)
        self.least = least if self.log else None  # a plain axis shows J itself
        if self.least is not None:
            self.low = min(self.low, self.least + (first - self.least) / 10 ** POWERS_BELOW[0])
        self.steps_an_epoch = math.ceil(len(objective.J.y) / batch) if batch else 1
        end = steps / self.steps_an_epoch
        across = "epoch" if batch else "step k"
        super().__init__(
            Box(0, end, 0, 1), width, "The cost, step by step", across, cost_label(self.least, self.log)
        )
        self.x_ticks = ticks(0, end, width, whole=end >= 1)
        if has_held_out:
            self.add_key(
                [("path key-line", KEY_LINE, "training"), ("held-path key-line", KEY_LINE, "held out")]
            )

    def fit_to(self, runs: Sequence[Run]) -> str:
        """Set the axis for runs from one start. Returns its ticks."""
        firsts = [curve[0] for run in runs[:1] for curve in _curves(run).values()]
        low, high = self._heights(
            np.array([np.fmin.reduce([self.low, *firsts]), np.fmax.reduce([self.low, *firsts])])
        )
        if not self.log:
            pad = 0.1 * (high - low) or 1
            self.box = self.box._replace(
                bottom=low - pad, top=high + 3 * pad
            )  # more room above, to see a climb
            return self.axis(1)
        top = math.ceil(high + 0.3)
        bottom = math.floor(max(low - 0.1, high - POWERS_BELOW[1]))
        self.box = self.box._replace(bottom=bottom, top=top)
        powers = [round(power) for power, _ in ticks(bottom, top, self.width, whole=True)]
        return self.axis(
            1, [(n, number(10.0**n) if abs(n) <= 3 else f"1e{n}".replace("-", "−")) for n in powers]
        )

    def _heights(self, costs: Array) -> Array:
        return np.log10(np.maximum(costs - (self.least or 0), TINY)) if self.log else costs

    def _points(self, costs: Array) -> Array:
        return np.column_stack([np.arange(len(costs)) / self.steps_an_epoch, self._heights(costs)])

    def trails(self, run: Run, count: int) -> Pieces:
        pieces = {}
        for kind, costs in _curves(run).items():
            pieces[f"{kind}path"], pieces[f"heads {kind}"] = self.path(self._points(costs)[:count])
        return pieces

    def positions(self, run: Run, steps: Array) -> Pieces:
        curves = _curves(run).items()
        return {
            f"{kind}now": self.dots(self._points(costs)[steps], RING if kind else "h0")
            for kind, costs in curves
        }

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        labels = list(runs) if len(runs) > 1 else None
        plot.cost(*runs.values(), ax=ax, labels=labels, log=self.log, epochs=self.x_label == "epoch")
        if not self.log:  # or a run that stalls would fill the picture, as one that falls does
            self.fit_to(list(runs.values()))
            ax.set_ylim(self.box[2:])


def _curves(run: Run) -> dict[str, Array]:
    """By the start of their styles' names."""
    return {"": run.training_costs} | ({} if run.held_out_costs is None else {"held-": run.held_out_costs})
