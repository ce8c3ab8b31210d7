"""The panel of `explore` that shows the data, and the model that θ stands for."""

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..arguments import Array, Function
from ..drawing.data import has_data
from ..drawing.model_views import BoundaryView, CurveView, PredictionView, view_of
from ..drawing.terrain import rows
from ..run import Run
from .panel import HEIGHT
from .run_panel import Pieces, RunPanel

MOST_DOTS = 400
MOST_MOVING_DOTS = 40  # each is sent again for every step
TOLERANCE = 0.4 / HEIGHT  # a drawn curve may stray by a fraction of a pixel

# Path data for a marker, from its centre. Round line ends make the first a dot.
DOT = "h0"
RING = "m0,-3a3,3 0 1 0 .01,0"
SQUARE = "m-2.3,-2.3h4.6v4.6h-4.6z"


def data_of(J: Function) -> Function | None:
    """J itself, if it has data that this panel can show."""
    return J if has_data(J) else None


class DataPanel(RunPanel):
    def __init__(self, J: Function, width: int) -> None:
        view = view_of(J)
        super().__init__(view.box, width, view.title, view.x_label, view.y_label)
        self.J = J
        self.view = view
        for group in view.groups(MOST_DOTS):
            style, marker = _look(group.is_second_class, group.is_held_out)
            self.add(style, [f"M{spot}{marker}" for spot in self.spots(group.points)])
        key = []
        if isinstance(view, PredictionView):
            self.add("contour", self.lines([view.guide]))
            self.x_ticks = list(enumerate(view.data.classes))
        elif view.data.classes:
            first, second = view.data.classes
            key += [(*_look(False, False), first), (*_look(True, False), second)]
        if len(view.data.held_y):
            key.append((*_look(False, True), "held out"))
        self.add_key(key)

    def positions(self, run: Run, steps: Array) -> Pieces:
        thetas = rows(run)[steps]
        if isinstance(self.view, CurveView):
            return {"fit": self.lines(self.view.curves(thetas, TOLERANCE))}
        if isinstance(self.view, BoundaryView):
            return self._boundaries(self.view, thetas)
        assert isinstance(self.view, PredictionView)
        return self._predictions(self.view, thetas)

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        plot.fit(self.J, *runs.values(), ax=ax)

    def _boundaries(self, view: BoundaryView, thetas: Array) -> Pieces:
        pieces: Pieces = {"side": [], "fit": []}
        for theta in thetas:
            lines, outlines = view.boundary(theta)
            pieces["side"].append("".join(map(self.polyline, outlines)))
            pieces["fit"].append("".join(map(self.polyline, lines)))
        return pieces

    def _predictions(self, view: PredictionView, thetas: Array) -> Pieces:
        some = view.sample(MOST_MOVING_DOTS)
        pieces: Pieces = {"dots": [], "rings": []}
        for theta in thetas:
            training, held_out = view.points(theta, some)
            pieces["dots"].append(self._markers(training, DOT))
            pieces["rings"].append(self._markers(held_out, RING))
        return pieces

    def _markers(self, points: Array, marker: str) -> str:
        """On whole pixels, which take the fewest bytes."""
        pixels = np.round(self.pixels(points[self.box.holds(points)]))
        return f"M%d,%d{marker}" * len(pixels) % tuple(pixels.ravel().tolist())


def _look(is_second_class: bool, is_held_out: bool) -> tuple[str, str]:
    """A kind of point's style in data.css, and its marker."""
    if is_second_class:
        return ("second hollow" if is_held_out else "second"), SQUARE
    return ("hollow", RING) if is_held_out else ("data", DOT)
