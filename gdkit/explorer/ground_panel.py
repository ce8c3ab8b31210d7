"""The first panel of `explore`: the landscape, with each run's path on it."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes

from .. import plot
from ..arguments import Array, Point
from ..drawing.geometry import Box, tangent_ends
from ..drawing.terrain import Terrain
from ..gradients import Objective
from ..run import Run
from .panel import GRID_SAMPLES, HEIGHT
from .run_panel import Pieces, RunPanel

HEADED_STEPS = 6  # the first steps get arrowheads, except in a race, which they would clutter
DOTS_APART = 2  # pixels


class GroundPanel(RunPanel):
    def __init__(
        self,
        objective: Objective,
        goal: Array | None,
        points: Array,
        view: Point,
        show: Sequence[int] | None,
        width: int,
        is_race: bool,
        box: Box | None,
    ) -> None:
        anchor = objective.start if goal is None else goal
        aspect = width / HEIGHT
        self.terrain = Terrain(objective, points, anchor, show, view, GRID_SAMPLES, aspect, box)
        self.arrows = 0 if is_race else HEADED_STEPS
        super().__init__(self.terrain.box, width, _title(self.terrain, aspect), *self.terrain.axis_names)
        self.add_terrain(self.terrain)

    def trails(self, run: Run, count: int) -> Pieces:
        points = self.terrain.place(run)[:count]
        line, heads = self.path(points, self.arrows)
        return {"path": line, "heads": heads, "dots": self.dots(points, DOTS_APART)}

    def positions(self, run: Run, steps: Array) -> Pieces:
        points = self.terrain.place(run)[steps]
        pieces = {}
        if self.terrain.is_curve:
            pieces["tangent"] = self.segments(*tangent_ends(points, run.grads[steps], self.box))
        pieces["now"] = self.dots(points)
        return pieces

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        view = (self.box.left, self.box.right) if self.terrain.is_curve else self.box
        plot.landscape(self.terrain.objective.J, *runs.values(), ax=ax, view=view, show=self.terrain.show)


def _title(terrain: Terrain, aspect: float) -> str:
    if terrain.is_curve:
        return "The cost"
    if terrain.is_slice:
        return "A slice through the low point"
    across, up = terrain.box.span
    if math.isclose(across / up, aspect):
        return "Contours of J (stronger blue is lower)"
    return "Contours of J (unequal scales)"
