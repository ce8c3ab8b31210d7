"""A model beside its data, drawn with matplotlib."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..arguments import Array, Keywords
from .data import BoundaryView, CurveView, ModelView, PredictionView, View
from .figures import draw_line, name_axes, run_style
from .palette import COLOURS, GROUND, look

FAR = 1e150  # coordinates up to this can be scaled without overflow
MOST_DOTS = 1000
CROWD = 100  # more points than this get no lines for their errors
SECOND_CLASS = COLOURS[1]


def draw_model(ax: Axes, view: View, thetas: Sequence[Array]) -> None:
    for kind, points in view.groups(MOST_DOTS).items():
        ax.plot(*points.T, **_dots(view, *kind), zorder=3)
    if isinstance(view, PredictionView):
        _draw_predictions(ax, view, thetas)
    else:
        ax.set(xlim=view.box[:2], ylim=view.box[2:])
        for i, theta in enumerate(thetas):
            _draw_fit(ax, view, theta, i, alone=len(thetas) == 1)
    name_axes(ax, *view.axis_names)


def key(view: ModelView) -> list[tuple[Line2D, str]]:
    """What the legend says about the kinds of dot."""
    return [(Line2D([], [], **_dots(view, *kind)), words) for kind, words in view.key().items()]


def _dots(view: ModelView, is_second_class: bool, is_held_out: bool) -> Keywords:
    stands_out = view.is_outnumbered and not is_held_out
    colour = SECOND_CLASS if is_second_class or stands_out else GROUND
    return {
        "ls": "",
        "ms": 7 if stands_out else 3.5,
        "marker": "s" if is_second_class else "o",
        "color": colour,
        "mfc": "none" if is_held_out else colour,
        "alpha": 0.35 if is_held_out else 0.9,
    }


def _draw_fit(ax: Axes, view: CurveView | BoundaryView, theta: Array, i: int, alone: bool) -> None:
    """A curve or a boundary. A lone one has room for each row's error, or for the second class's side."""
    data, shapes = view.data, view.shapes(theta)
    is_curve = isinstance(view, CurveView)
    shown = [draw_line(ax, line, view.box, look(i).colour, 2, look(i).dashes) for line in shapes["fit"]]
    if not any(shown):
        words = "line outside the picture" if is_curve else "no boundary in the picture"
        ax.text(0.03, 0.04 + 0.07 * i, words, color=look(i).colour, transform=ax.transAxes)
    elif alone and len(data.y) <= CROWD and not data.classes:
        predicted = np.clip(data.predict(theta, data.X), *view.box[2:])
        ax.vlines(data.X[:, 0], data.y, predicted, color=COLOURS[0], linewidth=0.8, alpha=0.6)
    if alone and shapes.get("side"):
        side = Path.make_compound_path(*map(Path, shapes["side"]))
        ax.add_patch(PathPatch(side, color=SECOND_CLASS, alpha=0.1, linewidth=0))


def _draw_predictions(ax: Axes, view: PredictionView, thetas: Sequence[Array]) -> None:
    ax.plot(*view.guide.T, color=GROUND)
    for i, theta in enumerate(thetas):
        for points, fill in zip(
            view.points(theta, view.data.sample(MOST_DOTS)), ("full", "none"), strict=True
        ):
            ax.plot(*points.clip(-FAR, FAR).T, **run_style(i, ls="", fillstyle=fill))
    if view.data.classes:
        ax.set_xticks([0, 1], view.data.classes, parse_math=False)
