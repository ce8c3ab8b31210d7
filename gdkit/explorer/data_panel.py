"""The panel of `explore` that shows the data, and the line that θ stands for."""

import numpy as np
from matplotlib.axes import Axes

from .. import plot
from ..drawing.data import data_box, thinned
from ..models import MeanSquaredError
from ..run import Run
from ..support.arguments import Array, Function
from .run_panel import Pieces, RunPanel

MOST_DOTS = 400


def data_of(J: Function) -> MeanSquaredError | None:
    """J itself, if it has data that this panel can show."""
    return J if isinstance(J, MeanSquaredError) and len(J.names) == 2 else None


class DataPanel(RunPanel):
    def __init__(self, J: MeanSquaredError, width: int) -> None:
        super().__init__(data_box(J), width, "The line that θ stands for", J.x_label, J.y_label)
        self.J = J
        some = thinned(len(J.y), MOST_DOTS)
        self.add("data", self.dots(np.column_stack([J.X[some], J.y[some]])))

    def positions(self, run: Run, steps: Array) -> Pieces:
        thetas = run.path[steps]
        return {"fit": self.segments(_line_at(self.box.left, thetas), _line_at(self.box.right, thetas))}

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        plot.fit(self.J, *runs.values(), ax=ax)


def _line_at(x: float, thetas: Array) -> Array:
    """The point at x on the line of each θ."""
    return np.column_stack([np.full(len(thetas), x), thetas @ (1, x)])
