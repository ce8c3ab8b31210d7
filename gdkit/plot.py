"""Still pictures, drawn with matplotlib. Each function draws on `ax`, or on a new figure, and returns it."""

from collections.abc import Sequence
from html import escape
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from . import arguments
from .arguments import Function, Point
from .drawing import cost_curves, figures, fitted_lines, maps, palette
from .drawing.data import has_data, view_of
from .drawing.figures import Labels
from .drawing.terrain import check_runs, least_cost, terrain_for
from .formats import as_typed
from .run import Run

COLOURS = palette.COLOURS  # for the runs, in order
GROUND = palette.GROUND  # for curves, contours and data


def panels(n: int, height: float = 3.9) -> Any:
    """n Axes side by side, on a new figure."""
    width = min(1.25 * height * n, figures.PAGE_WIDTH)
    return plt.subplots(1, n, figsize=(width, height), layout="constrained")[1]


def show(caption: str) -> None:
    """Display the figure with a caption, which also describes it to anyone who can't see it."""
    from IPython.display import display

    png, about = figures.as_png(caption)
    display({"image/png": png, "text/plain": "<figure>"}, raw=True, metadata=about)
    html = as_typed(f'<p class="gdkit-caption" style="opacity: 0.8">{escape(caption)}</p>')
    display({"text/html": html, "text/plain": caption}, raw=True)


def landscape(
    J: Function | Run,
    *runs: Run,
    ax: Axes | None = None,
    labels: Labels = None,
    tangents: Sequence[float] = (),
    view: Point = None,
    show: Sequence[int] | None = None,
    levels: Point = None,
) -> Axes:
    """A curve for one parameter, contours for two, with each run's path on top.

    Leave out J to draw the runs on the first one's own cost.
    `tangents` lists points of a curve at which to draw the slope. With more than two parameters, `show`
    picks the two to draw. `view` is (left, right) or (left, right, bottom, top).
    `levels` lists the values of J at which to draw contours.
    """
    if isinstance(J, Run):
        J, runs = J.objective.J, (J, *runs)
    terrain = terrain_for(J, runs, view, show, levels)
    ax = ax or panels(1, height=4.3)
    maps.draw_map(ax, terrain, runs)
    for i, w in enumerate(tangents if terrain.is_curve else (), start=len(runs)):
        maps.draw_tangent(ax, terrain, w, palette.look(i).colour)
    figures.add_legend(ax, runs, labels)
    return ax


def arrow(ax: Axes, tail: Point, vector: Point, label: str = "", colour: str = COLOURS[0]) -> Axes:
    """An arrow on a contour map, with its name just past the tip."""
    tip = np.add(tail, vector)
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2 if label else 1.2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tip, tail, arrowprops=style, zorder=6)
    if label:
        maps.tag(ax, label, tip, np.multiply(vector, (5, 10)) / (np.linalg.norm(vector) or 1), colour)
    return ax


def surface(
    J: Function,
    *runs: Run,
    ax: Any = None,
    view: Point = None,
    show: Sequence[int] | None = None,
    levels: Point = None,
) -> Axes:
    """J as a surface in 3D, floating over its own contours."""
    terrain = terrain_for(J, runs, view, show, levels, centred=True)
    if terrain.is_curve or not terrain.levels:
        raise ValueError("A surface needs a cost that varies with two parameters. Try plot.landscape.")
    ax = ax or plt.figure(figsize=(6.4, 5), layout="constrained").add_subplot(projection="3d")
    maps.draw_surface(ax, terrain, runs)
    return ax


def cost(
    *runs: Run,
    ax: Axes | None = None,
    labels: Labels = None,
    least: float | None = None,
    log: bool | None = None,
    epochs: bool | None = None,
) -> Axes:
    """The cost against the step k, or against epochs if a run has batches. `epochs=` chooses.

    Where the least cost is known, or given as `least`, this draws J minus that on a log axis.
    `log=False` draws plain J. If J has held-out data, both are drawn with no penalty, and theirs is dotted.
    """
    if not runs:
        raise TypeError("plot.cost needs at least one run: plot.cost(run).")
    check_runs(runs)
    held_out = any(run.held_out_costs is not None for run in runs)
    is_one_cost = all(run.objective.J is runs[0].objective.J for run in runs)
    if least is None and log is not False and is_one_cost and not held_out:  # that has another least
        least = least_cost(runs[0].objective)
    heights = np.concatenate([run.training_costs for run in runs]) - (least or 0)
    log = heights.max() > 0 and cost_curves.wants_log(log, least, heights.min(), heights.max())
    ax = ax or panels(1)
    if epochs is None:
        epochs = any(run.first_batch is not None for run in runs)
    cost_curves.draw_cost_curves(ax, runs, least or 0, log, epochs)
    figures.name_axes(ax, "epoch" if epochs else "step k", cost_curves.cost_label(runs, least, log))
    figures.add_legend(ax, runs, labels, key=cost_curves.HELD_OUT_KEY if held_out else [])
    return ax


def fit(J: Function, *thetas: Any, ax: Axes | None = None, labels: Labels = None) -> Axes:
    """The data, and the model for each θ (or run). J needs `J.X`, `J.y` and `J.predict(theta, X)`.

    One feature gives a curve, and two features of two classes give the boundary between them.
    With more there is no curve to draw, so this plots predicted against measured.
    """
    if not has_data(J):
        raise TypeError(
            "plot.fit needs the data first: plot.fit(gdkit.MeanSquaredError(x, y), theta). "
            "A cost of your own needs J.X, J.y and J.predict(theta, X)."
        )
    points = [arguments.point(theta.w if isinstance(theta, Run) else theta, "θ").ravel() for theta in thetas]
    view = view_of(J)
    ax = ax or panels(1)
    fitted_lines.draw_model(ax, view, points)
    figures.add_legend(ax, thetas, labels, markers=False, key=fitted_lines.key(view))
    return ax
