"""A linear model beside its data, drawn with matplotlib."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..models import MeanSquaredError
from ..support.arguments import Array
from .data import data_box, thinned
from .figures import name_axes
from .palette import COLOURS, GROUND, look
from .strokes import draw_line, run_style

CROWD = 100  # more points than this get smaller dots, and no lines for their errors


def draw_lines_over_data(ax: Axes, J: MeanSquaredError, thetas: Sequence[Array]) -> None:
    some = thinned(len(J.y))
    X, y = J.X[some], J.y[some]
    box = data_box(J)
    ends = np.array([[box.left], [box.right]])
    ax.plot(X, y, "o", color=GROUND, markersize=4 if len(y) < CROWD else 2.5, alpha=0.8, zorder=3)
    for i, theta in enumerate(thetas):
        own = look(i)
        line = np.column_stack([ends, J.predict(theta, ends)])
        visible = draw_line(ax, line, box, own.colour, 2, own.dashes)
        if not visible:
            ax.text(
                0.03, 0.04 + 0.07 * i, "line outside the picture", color=own.colour, transform=ax.transAxes
            )
        elif len(thetas) == 1 and len(y) <= CROWD:
            predicted = np.clip(J.predict(theta, X), box.bottom, box.top)
            ax.vlines(X[:, 0], y, predicted, color=COLOURS[0], linewidth=0.8, alpha=0.6)
    ax.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top))
    name_axes(ax, J.x_label, J.y_label)


def draw_predicted_against_measured(ax: Axes, J: MeanSquaredError, thetas: Sequence[Array]) -> None:
    some = thinned(len(J.y))
    X, y = J.X[some], J.y[some]
    ax.axline((y.mean(), y.mean()), slope=1, color=GROUND, linewidth=1)
    for i, theta in enumerate(thetas):
        ax.plot(y, J.predict(theta, X), **run_style(i, markers=True, ls="", ms=5))
    name_axes(ax, f"measured {J.y_label}", f"predicted {J.y_label}")
