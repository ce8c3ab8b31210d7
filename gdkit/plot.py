"""Still pictures, drawn with matplotlib. Each function draws on `ax`, or on a new figure, and returns it."""

import base64
import io
from collections.abc import Sequence
from html import escape
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .drawing.geometry import Box, clip, until_gone
from .drawing.terrain import Terrain, known_minima, least_cost, rows, worth_showing
from .gradients import Objective
from .models import MeanSquaredError
from .run import Run
from .support import arguments
from .support.arguments import Array, Function, Point
from .support.formats import as_typed, number

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]
MARKERS = "osD^vP"
GROUND = "#5b7083"
Labels = Sequence[str] | None


def panels(n: int, height: float = 3.9) -> Any:
    """n Axes side by side, on a new figure."""
    return plt.subplots(1, n, figsize=(min(1.25 * height * n, 11.5), height), layout="constrained")[1]


def show(caption: str) -> None:
    """Display the figure with a caption, which also describes it to anyone who can't see it."""
    from IPython.display import display

    png, about = as_png(caption)
    display({"image/png": png, "text/plain": "<figure>"}, raw=True, metadata=about)
    html = as_typed(f'<p class="gdkit-caption" style="opacity: 0.8">{escape(caption)}</p>')
    display({"text/html": html, "text/plain": caption}, raw=True)


def as_png(alt: str, footer: str = "") -> tuple[str, dict[str, Any]]:
    """Close the current figure, and return it as Jupyter stores it: the image, and its metadata."""
    figure, png = plt.gcf(), io.BytesIO()
    if footer:
        figure.supxlabel(footer, fontsize=10, parse_math=False)
    figure.savefig(png, format="png", dpi=135, facecolor="white")
    plt.close(figure)
    about = {"image/png": {"alt": alt, "width": round(90 * figure.get_figwidth())}}
    return base64.b64encode(png.getvalue()).decode(), about


def landscape(
    J: Function,
    *runs: Run,
    ax: Axes | None = None,
    labels: Labels = None,
    tangents: Sequence[float] = (),
    view: Point = None,
    show: Sequence[int] | None = None,
) -> Axes:
    """A curve for one parameter, contours for two, with each run's path on top.

    `tangents` lists points of a curve at which to draw the slope. With more than two parameters, `show`
    picks the two to draw. `view` is (left, right) or (left, right, bottom, top).
    """
    terrain = _terrain(J, runs, view, show)
    ax, box = ax or panels(1, 4.3), terrain.box
    if terrain.is_curve:
        _line(ax, terrain.curve, box, GROUND, 2)
        for i, w in enumerate(tangents):
            _tangent(ax, terrain, w, COLOURS[(i + len(runs)) % len(COLOURS)])
    elif terrain.levels:
        shades = plt.get_cmap("Blues")(np.linspace(0.4, 0.02, len(terrain.levels) + 1))
        bands = [
            min(terrain.z.min(), terrain.levels[0]) - np.ptp(terrain.z.compressed()),
            *terrain.levels,
            np.inf,
        ]
        ax.contourf(terrain.x, terrain.y, terrain.z, bands, colors=list(shades))
        lines = ax.contour(terrain.x, terrain.y, terrain.z, terrain.levels, colors=GROUND, linewidths=0.6)
        lines.set_linestyle("-")
        ax.clabel(lines, terrain.levels[1::2], fmt=number, fontsize=8)
        ax.plot(*terrain.minima.T, "+", color="black", markersize=10, zorder=5)
    for i, run in enumerate(runs):
        _path(ax, terrain.place(run), box, i)
    ax.set(xlim=box[:2], ylim=box[2:], aspect="auto" if _stretched(terrain) else "equal")
    name_axes(ax, terrain.names[0], "cost J" if terrain.is_curve else terrain.names[1])
    if terrain.anchor.size > 2:
        ax.set_title("the other parameters are held at their last values", fontsize=9)
    _legend(ax, runs, labels)
    return ax


def arrow(ax: Axes, tail: Point, vector: Point, label: str = "", colour: str = COLOURS[0]) -> Axes:
    """An arrow on a contour map, with its name just past the tip."""
    tip = np.add(tail, vector)
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2 if label else 1.2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(tip), tuple(tail), arrowprops=style, zorder=6)
    way = np.divide(vector, np.linalg.norm(vector) or 1)
    side = "left" if way[0] > 0.4 else "right" if way[0] < -0.4 else "center"
    if label:
        _tag(ax, label, tip, (5 * way[0], 10 * way[1]), colour, ha=side, va="center")
    return ax


def surface(J: Function, *runs: Run, ax: Any = None, view: Point = None) -> Axes:
    """J as a surface in 3D, floating over its own contours."""
    terrain = _terrain(J, runs, view, None, centred=True)
    if terrain.is_curve or not terrain.levels:
        raise ValueError("A surface needs a cost that varies with two parameters. Try plot.landscape.")
    if ax is None:
        ax = plt.figure(figsize=(6.4, 5), layout="constrained").add_subplot(projection="3d")
    ax.computed_zorder = False  # keep the paths in front of the surface
    x, y, z = *np.meshgrid(terrain.x, terrain.y), terrain.z
    floor = z.min() - 0.7 * (z.max() - z.min())
    ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.9, linestyles="-", offset=floor)
    ax.plot_surface(x, y, z.filled(np.nan), cmap="Blues_r", alpha=0.55, linewidth=0, rcount=61, ccount=61)
    ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.7, linestyles="-")
    for i, run in enumerate(runs):
        points = np.where(terrain.box.holds(terrain.place(run))[:, None], terrain.place(run), np.nan)
        for height in (np.where(np.isnan(points[:, 0]), np.nan, run.costs), floor):
            ax.plot(*points.T, height, ".-", color=COLOURS[i % len(COLOURS)], zorder=9)
    ticks = MaxNLocator(4).tick_values(z.min(), z.max())
    ax.set(zticks=ticks[:-1], zlim=(floor, z.max()), xlim=terrain.box[:2], ylim=terrain.box[2:])
    ax.set(xlabel=terrain.names[0], ylabel=terrain.names[1], zlabel="cost J")
    ax.view_init(elev=22, azim=-58)
    ax.set_box_aspect((1, 1, 0.95), zoom=0.92)
    return ax


def cost(
    *runs: Run,
    ax: Axes | None = None,
    labels: Labels = None,
    least: float | None = None,
    log: bool | None = None,
) -> Axes:
    """The cost against the iteration k.

    Where the least cost is known, or given as `least`, this draws J minus that on a log axis.
    `log=False` draws plain J.
    """
    if not runs:
        raise TypeError("plot.cost needs at least one run: plot.cost(run).")
    _check_runs(runs)
    ax = ax or panels(1)
    if least is None and log is not False and len({id(run.objective.J) for run in runs}) == 1:
        least = least_cost(runs[0].objective)
    heights = [run.costs - (least or 0) for run in runs]
    everything, start = np.concatenate(heights), max(abs(height[0]) for height in heights) or 1.0
    wide = everything.min() >= 0 and everything.max() > 1e3 * everything.min()
    log = bool(everything.max() > 0 and ((least is not None or wide) if log is None else log))
    # Past these bounds a diverging run would flatten the others, and a finished one is only rounding.
    low, high = (start * 1e-12 if log else -start * 1e8), start * 1e8
    for i, height in enumerate(heights):
        out = np.flatnonzero((height > high) | ((height < low) & (not log)))
        shown = np.maximum(height[: out[0] + 1 if out.size else None], low if log else -np.inf)
        style = _style(i, len(shown) <= 41)
        ax.plot(np.clip(shown, -1e200, 1e200), **style)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    if log:
        ax.set_yscale("log")
    elif abs(everything).max() > 1e3 * start:
        ax.set_yscale("symlog", linthresh=10 ** np.ceil(np.log10(start)), linscale=2)
    if everything.max() > high:
        ax.set_ylim(max(low, everything.min()) / (3 if log else 1), high)
    ax.grid(alpha=0.25)
    name_axes(ax, "iteration k", cost_label(least) if log else _linear_label(least))
    _legend(ax, runs, labels)
    return ax


def fit(J: MeanSquaredError, *thetas: Any, ax: Axes | None = None, labels: Labels = None) -> Axes:
    """The data, and the line for each θ (or run). One line also gets its errors drawn.

    With several features there is no line to draw, so this plots predicted against measured.
    """
    if not isinstance(J, MeanSquaredError):
        raise TypeError("plot.fit needs the data first: plot.fit(gdkit.MeanSquaredError(x, y), theta).")
    ax, some = ax or panels(1), thinned(len(J.y))
    X, y = J.X[some], J.y[some]
    lines = [theta.w if isinstance(theta, Run) else arguments.point(theta, "θ") for theta in thetas]
    if X.shape[1] > 1:
        ax.axline((y.mean(), y.mean()), slope=1, color=GROUND, linewidth=1)
        for i, theta in enumerate(lines):
            ax.plot(y, J.predict(theta, X), **_style(i, True, ls="", ms=5))
        name_axes(ax, f"measured {J.y_label}", f"predicted {J.y_label}")
    else:
        box = data_box(J)
        ax.plot(X, y, "o", color=GROUND, markersize=4 if len(y) < 100 else 2.5, alpha=0.8, zorder=3)
        for i, theta in enumerate(lines):
            ends = np.array([[box.left], [box.right]])
            if not _line(ax, np.column_stack([ends, J.predict(theta, ends)]), box, _style(i)["color"], 2):
                where = (0.03, 0.04 + 0.07 * i)
                ax.text(*where, "line outside the picture", color=_style(i)["color"], transform=ax.transAxes)
            elif len(lines) == 1 and len(y) <= 100:
                predicted = np.clip(J.predict(theta, X), box.bottom, box.top)
                ax.vlines(X[:, 0], y, predicted, color=COLOURS[0], linewidth=0.8, alpha=0.6)
        ax.set(xlim=box[:2], ylim=box[2:])
        name_axes(ax, J.x_label, J.y_label)
    _legend(ax, thetas, labels, markers=False)
    return ax


def thinned(m: int, most: int = 1000) -> np.ndarray:
    """Which of m rows to draw. More dots would add time and hide each other."""
    return np.arange(m) if m <= most else np.random.default_rng(0).choice(m, most, replace=False)


def data_box(J: MeanSquaredError) -> Box:
    (left, right), (bottom, top) = (J.X.min(), J.X.max()), (J.y.min(), J.y.max())
    across, up = 0.06 * (right - left) or 1, 0.25 * (top - bottom) or 1
    return Box(left - across, right + across, bottom - up, top + up)


def cost_label(least: float | None) -> str:
    return f"{_linear_label(least)} (log scale)"


def _linear_label(least: float | None) -> str:
    return "cost J" if not least else f"J {'−' if least > 0 else '+'} {number(abs(least), 4)}"


def _terrain(J: Function, runs: Sequence[Run], view: Point, show: Any, centred: bool = False) -> Terrain:
    if not callable(J):
        raise TypeError("The cost comes first, then the runs: plot.landscape(J, run).")
    _check_runs(runs)
    if runs:
        start = runs[0].objective.shaped(runs[0].objective.start)
    elif hasattr(J, "start"):
        start = J.start
    elif view is not None:
        start = np.reshape(view, (-1, 2)).mean(axis=1).squeeze()
    else:
        raise ValueError(
            "Say where to look: give a run, or view=(left, right) or (left, right, bottom, top)."
        )
    objective = Objective(J, start)
    points = worth_showing(objective, runs)
    minima = known_minima(objective)
    if len(minima) == 1 and (centred or not runs or objective.start.size == 1):
        points = np.vstack([points, 2 * minima[0] - objective.start])  # show both sides of the hollow
    anchor = rows(runs[0])[runs[0].costs.argmin()] if runs else objective.start
    terrain = Terrain(objective, points, anchor, show, view, samples=61 if centred else 101)
    if terrain.fault:
        raise ValueError(f"J failed in part of the picture ({terrain.fault}). Mend J, or narrow view=.")
    return terrain


def _check_runs(runs: Sequence[Run]) -> None:
    if not all(isinstance(run, Run) for run in runs):
        raise TypeError(
            "Give runs one by one (or as *runs). To plot your own list of points, "
            "first make it a run: gdkit.Run.from_path(J, path)."
        )


def _stretched(terrain: Terrain) -> bool:
    return terrain.is_curve or not 1 / 5 < terrain.box.span[0] / terrain.box.span[1] < 5


def _style(i: int, markers: bool = False, **changes: Any) -> dict[str, Any]:
    marker = MARKERS[i % len(MARKERS)] if markers else ""
    return {"color": COLOURS[i % len(COLOURS)], "marker": marker, "ms": 3.5, "lw": 1.6} | changes


def _line(ax: Axes, points: Array, box: Box, colour: str, width: float) -> bool:
    tails, tips, shows = clip(points, box)
    segments = np.stack([tails, tips], axis=1)[shows]
    if len(segments) > 5000:  # a long zigzag goes over the same pixels again and again
        _, first = np.unique(np.round(box.to_unit(segments) * 1000), axis=0, return_index=True)
        segments = segments[first]
    ax.add_collection(LineCollection(list(segments), colors=colour, linewidths=width, capstyle="round"))
    return bool(shows.any())


def _path(ax: Axes, points: Array, box: Box, i: int) -> None:
    points = until_gone(points, box)
    colour, inside = _style(i)["color"], box.holds(points)
    # Of a long run, keep only the points that differ by a visible amount from the one before.
    cells = np.round(box.to_unit(np.clip(points, -1e150, 1e150)) * 2000)
    distinct = np.append(True, (np.diff(cells, axis=0) != 0).any(axis=1))
    _line(ax, points[distinct], box, colour, 1.3)
    ax.plot(*points[distinct & inside][:2000].T, **_style(i, True, ls="", zorder=4))
    tails, tips, shows = clip(points[:9], box)
    for tail, tip in zip(tails[shows], tips[shows], strict=True):
        if np.linalg.norm((tip - tail) / box.span) > 0.06:
            style = {"arrowstyle": "-|>", "color": colour, "lw": 0, "shrinkB": 2, "mutation_scale": 14}
            ax.annotate("", tip, tail, arrowprops=style, annotation_clip=False, zorder=4)
    if inside[0]:
        ax.plot(*points[0], "o", color="black", markerfacecolor="white", markersize=7, zorder=5)
    for k in np.flatnonzero(inside[:-1] & ~inside[1:])[-1:]:
        edge = clip(points[k : k + 2], box)[1][0]
        right, top = box.to_unit(edge) > 0.5
        shift = (-8 if right else 8, (-10 - 13 * i) if top else (10 + 13 * i))
        _tag(ax, f"leaves at step {k + 1}", edge, shift, colour, ha="right" if right else "left", va="center")


def _tangent(ax: Axes, terrain: Terrain, w: float, colour: str) -> None:
    box, slope = terrain.box, terrain.objective.grad(np.array([float(w)]))[0]
    here, way = np.array([w, terrain.height(w)]), np.array([1, slope])
    reach = 0.2 * way / np.linalg.norm(way / box.span)
    _line(ax, np.array([here - reach, here + reach]), box, colour, 2)
    ax.plot(*here, "o", color=colour, zorder=5)
    side = "right" if slope > 0 else "left"  # inside the hollow, clear of the curve
    _tag(ax, f"slope {number(slope, 3)}", here, (-10 if slope > 0 else 10, 8), colour, ha=side)


def _tag(ax: Axes, words: str, at: Point, shift: tuple[float, float], colour: str, **where: Any) -> None:
    backing = {"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 1}
    where |= {"color": colour, "bbox": backing, "parse_math": False, "annotation_clip": False, "zorder": 7}
    ax.annotate(words, tuple(at), shift, textcoords="offset points", **where)


def name_axes(ax: Axes, x: str, y: str) -> None:
    """Label the axes as typed: matplotlib would read a pair of dollar signs as mathematics."""
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)


def _legend(ax: Axes, runs: Sequence[Any], labels: Labels, markers: bool = True) -> None:
    if labels is None:
        alphas = [getattr(run, "alpha", None) for run in runs]
        if len(runs) < 2 or None in alphas or len(set(alphas)) < len(runs):
            return
        labels = [f"α = {number(run.alpha)}" for run in runs]
    labels = [labels] if isinstance(labels, str) else labels
    if len(labels) != len(runs):
        raise ValueError(f"There are {len(labels)} labels for {len(runs)} runs. Give one label for each.")
    handles = [Line2D([], [], **_style(i, markers)) for i in range(len(runs))]
    legend = ax.legend(handles, ["-"] * len(runs), fontsize=9, framealpha=0.9, loc="best")
    legend.set_zorder(8)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)
