"""A model beside its data, drawn with matplotlib."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..arguments import Array
from .figures import name_axes
from .model_views import BoundaryView, CurveView, ModelView, PredictionView
from .palette import COLOURS, GROUND, look
from .strokes import FAR, draw_line, run_style

MOST_DOTS = 1000
CROWD = 100  # more points than this get smaller dots, and no lines for their errors
SECOND_CLASS = COLOURS[1]


def draw_model(ax: Axes, view: ModelView, thetas: Sequence[Array]) -> None:
    size = 4 if len(view.data.y) < CROWD else 3
    for group in view.groups(MOST_DOTS):
        ax.plot(*group.points.T, **_dots(group.is_second_class, group.is_held_out), ms=size, zorder=3)
    if isinstance(view, PredictionView):
        _draw_predictions(ax, view, thetas)
    else:
        ax.set(xlim=view.box[:2], ylim=view.box[2:])
    for i, theta in enumerate(thetas):
        if isinstance(view, CurveView):
            _draw_curve(ax, view, theta, i, alone=len(thetas) == 1)
        if isinstance(view, BoundaryView):
            _draw_boundary(ax, view, theta, i, alone=len(thetas) == 1)
    name_axes(ax, view.x_label, view.y_label)


def key(view: ModelView) -> list[tuple[Line2D, str]]:
    """What the legend says about the kinds of dot."""
    entries = []
    if view.data.classes and not isinstance(view, PredictionView):
        first, second = view.data.classes
        entries += [(_dots(False, False), first), (_dots(True, False), second)]
    if len(view.data.held_y):
        entries.append((_dots(False, True), "held out"))
    return [(Line2D([], [], ms=4, **style), words) for style, words in entries]


def _dots(is_second_class: bool, is_held_out: bool) -> dict[str, Any]:
    colour = SECOND_CLASS if is_second_class else GROUND
    return {
        "ls": "",
        "marker": "s" if is_second_class else "o",
        "color": colour,
        "mfc": "none" if is_held_out else colour,
        "alpha": 0.8,
    }


def _draw_curve(ax: Axes, view: CurveView, theta: Array, i: int, alone: bool) -> None:
    data = view.data
    if not draw_line(ax, view.curve(theta), view.box, look(i).colour, 2, look(i).dashes):
        _say_missing(ax, "line outside the picture", i)
    elif alone and len(data.y) <= CROWD and not data.classes:
        predicted = np.clip(data.predict(theta, data.X), view.box.bottom, view.box.top)
        ax.vlines(data.X[:, 0], data.y, predicted, color=COLOURS[0], linewidth=0.8, alpha=0.6)


def _draw_boundary(ax: Axes, view: BoundaryView, theta: Array, i: int, alone: bool) -> None:
    lines, outlines = view.boundary(theta)
    for line in lines:
        draw_line(ax, line, view.box, look(i).colour, 2, look(i).dashes)
    if not lines:
        _say_missing(ax, "no boundary in the picture", i)
    if alone and outlines:
        side = Path.make_compound_path(*map(Path, outlines))
        ax.add_patch(PathPatch(side, color=SECOND_CLASS, alpha=0.1, linewidth=0))


def _draw_predictions(ax: Axes, view: PredictionView, thetas: Sequence[Array]) -> None:
    ax.plot(*view.guide.T, color=GROUND, linewidth=1)
    for i, theta in enumerate(thetas):
        training, held_out = view.points(theta, view.sample(MOST_DOTS))
        style = run_style(i, markers=True, ls="", ms=5 if len(training) < CROWD else 3)
        ax.plot(*training.clip(-FAR, FAR).T, **style)
        if len(held_out):
            ax.plot(*held_out.clip(-FAR, FAR).T, **style, mfc="none")
    if view.data.classes:
        ax.set_xticks([0, 1], view.data.classes, parse_math=False)


def _say_missing(ax: Axes, words: str, i: int) -> None:
    ax.text(0.03, 0.04 + 0.07 * i, words, color=look(i).colour, transform=ax.transAxes)
