"""A terrain and the runs on it, drawn with matplotlib: flat, or as a surface over its contours."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..arguments import Array, Point
from ..formats import number
from ..run import Run
from .figures import draw_line, name_axes, run_style
from .geometry import Box, clip, tangent_ends, until_gone
from .palette import GROUND, look
from .terrain import Terrain

PIXELS = 2000  # across a picture, generously
MOST_DOTS = 2000
HEADED_STEPS = 8  # only the first steps get arrowheads
ROOM_FOR_A_HEAD = 0.06  # the shortest step that gets one, as a share of the picture
SIDEWAYS = 2  # a tag that is shifted less than this across is centred on its point
DROP = 0.7  # from the surface down to the floor, as a share of the surface's height
TITLE_LETTERS = 44  # on a line


def draw_map(ax: Axes, terrain: Terrain, runs: Sequence[Run]) -> None:
    box = terrain.box
    if terrain.is_curve:
        draw_line(ax, terrain.curve, box, GROUND, 2)
    elif terrain.levels:
        _draw_contours(ax, terrain)
    for i, run in enumerate(runs):
        _draw_path(ax, until_gone(terrain.place(run), box), box, i)
    stretched = terrain.is_curve or box.is_long
    ax.set(xlim=box[:2], ylim=box[2:], aspect="auto" if stretched else "equal")
    name_axes(ax, *terrain.axis_names)
    if terrain.is_slice:
        ax.set_title(textwrap.fill(f"A slice at {terrain.held}", TITLE_LETTERS), fontsize=9, parse_math=False)


def _draw_contours(ax: Axes, terrain: Terrain) -> None:
    levels = terrain.levels
    shades = colormaps["Blues"](np.linspace(0.4, 0.02, len(levels) + 1))
    ax.contourf(terrain.x, terrain.y, terrain.z, [-np.inf, *levels, np.inf], colors=list(shades))
    lines = ax.contour(terrain.x, terrain.y, terrain.z, levels, colors=GROUND, linewidths=0.6, linestyles="-")
    ax.clabel(lines, levels[1::2], fmt=number, fontsize=8)
    ax.plot(*terrain.minima.T, "k+", markersize=10, zorder=5)


def _draw_path(ax: Axes, points: Array, box: Box, i: int) -> None:
    """The path of run number i: its steps, a ring at its start, and a tag where it leaves the picture."""
    own = look(i)
    inside = box.holds(points)
    with np.errstate(all="ignore"):  # most steps of a long run stay within one pixel, and can be left out
        moved = np.diff(np.round(box.to_unit(points) * PIXELS), axis=0, prepend=np.nan).any(axis=1)
    draw_line(ax, points[moved], box, own.colour, 1.3, own.dashes)
    ax.plot(*points[moved & inside][:MOST_DOTS].T, **run_style(i, ls="", zorder=4))
    head = {"arrowstyle": "-|>", "color": own.colour, "lw": 0, "shrinkB": 2, "mutation_scale": 14}
    for tail, tip, shows in zip(*clip(points[: HEADED_STEPS + 1], box), strict=True):
        if shows and np.linalg.norm((tip - tail) / box.span) > ROOM_FOR_A_HEAD:
            ax.annotate("", tip, tail, arrowprops=head, annotation_clip=False, zorder=4)
    if inside[0]:
        ax.plot(*points[0], "ko", markerfacecolor="white", markersize=7, zorder=5)
    for k in np.flatnonzero(inside[:-1] & ~inside[1:])[-1:]:  # the last time that it leaves, if it does
        _, (edge,), _ = clip(points[k : k + 2], box)
        inward = np.where(box.to_unit(edge) > 0.5, -1, 1)
        tag(ax, f"leaves at step {k + 1}", edge, inward * (8, 10 + 13 * i), own.colour)  # a line for each run


def draw_tangent(ax: Axes, terrain: Terrain, w: float, colour: str) -> None:
    at = np.array([w], dtype=float)
    (slope,), here = terrain.objective.grad(at), terrain.locate(at)
    draw_line(ax, np.vstack(tangent_ends(here[None], slope, terrain.box)), terrain.box, colour, 2)
    ax.plot(*here, "o", color=colour, zorder=5)
    # The tag goes inside the hollow, clear of the curve.
    tag(ax, f"slope {number(slope, 3)}", here, (-10 if slope > 0 else 10, 12), colour)


def tag(ax: Axes, words: str, at: Point, shift: Point, colour: str) -> None:
    """Words beside a point. They start `shift` from it, in printer's points, and run on away from it."""
    side = "center"
    if abs(shift[0]) > SIDEWAYS:
        side = "left" if shift[0] > 0 else "right"
    backing = {"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 1}
    text = ax.annotate(words, at, shift, textcoords="offset points", annotation_clip=False)
    text.set(ha=side, va="center", color=colour, bbox=backing, parse_math=False, zorder=7)


def draw_surface(ax: Any, terrain: Terrain, runs: Sequence[Run]) -> None:
    """`ax` is an Axes3D, for which matplotlib has no stubs."""
    x, y = np.meshgrid(terrain.x, terrain.y)
    z, box = terrain.z, terrain.box
    low, high = z.min(), z.max()
    floor = low - DROP * (high - low)
    ax.computed_zorder = False  # keep the paths in front of the surface
    ax.plot_surface(x, y, z.filled(np.nan), cmap="Blues_r", alpha=0.55)
    for offset in (floor, None):  # the contours on the floor, and at their own heights
        ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.8, linestyles="-", offset=offset)
    for i, run in enumerate(runs):
        places = terrain.place(run)
        points = np.where(box.holds(places)[:, None], places, np.nan)
        for heights in (run.costs, floor):  # the path, and its shadow
            ax.plot(*points.T, heights, **run_style(i, zorder=9))
    ticks = MaxNLocator(4).tick_values(low, high)[:-1]
    ax.set(xlim=box[:2], ylim=box[2:], zlim=(floor, high), zticks=ticks, zlabel="cost J")
    name_axes(ax, *terrain.axis_names)
    ax.view_init(elev=22)
    ax.set_box_aspect((1, 1, 0.95), zoom=0.92)
