"""Two of the panels of `explore`: the map and the data."""

import math
from abc import ABC, abstractmethod

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..arguments import Array, Function
from ..drawing.data import PredictionView, view_of
from ..drawing.geometry import tangent_ends
from ..drawing.maps import draw_map
from ..drawing.terrain import Terrain
from ..run import Run
from .panel import HEIGHT, Panel, Pieces

HEADED_STEPS = 6  # the first steps get arrowheads, except in a race, which they would clutter
MOST_DOTS = 400
MOST_MOVING_DOTS = 40  # each is sent again for every step

# Path data for a marker, from its centre.
RING = "m0,-3a3,3 0 1 0 .01,0"
SQUARE = "m-2.3,-2.3h4.6v4.6h-4.6z"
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
        if view.is_outnumbered:
            self.style = "flat outnumbered"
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
