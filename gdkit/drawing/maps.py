"""A terrain and the runs on it, drawn with matplotlib: flat, or as a surface over its contours."""

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..formats import number
from ..run import Run
from .figures import name_axes
from .palette import GROUND
from .strokes import draw_line, draw_path, run_style
from .terrain import Terrain

FACETS = 61  # along each side of a surface: every one is a polygon to sort and draw
DROP = 0.7  # from the surface down to the floor, as a share of the surface's height
TITLE_LETTERS = 44  # on a line


def draw_map(ax: Axes, terrain: Terrain, runs: Sequence[Run]) -> None:
    box = terrain.box
    if terrain.is_curve:
        draw_line(ax, terrain.curve, box, GROUND, 2)
    elif terrain.levels:
        _draw_contours(ax, terrain)
    for i, run in enumerate(runs):
        draw_path(ax, terrain.place(run), box, i)
    stretched = terrain.is_curve or box.is_long
    ax.set(xlim=box[:2], ylim=box[2:], aspect="auto" if stretched else "equal")
    name_axes(ax, *terrain.axis_names)
    if terrain.is_slice:
        ax.set_title(textwrap.fill(f"A slice at {terrain.held}", TITLE_LETTERS), fontsize=9, parse_math=False)


def _draw_contours(ax: Axes, terrain: Terrain) -> None:
    levels = terrain.levels
    shades = plt.get_cmap("Blues")(np.linspace(0.4, 0.02, len(levels) + 1))
    below_all = min(terrain.z.min(), levels[0]) - np.ptp(terrain.z.compressed())
    ax.contourf(terrain.x, terrain.y, terrain.z, [below_all, *levels, np.inf], colors=list(shades))
    lines = ax.contour(terrain.x, terrain.y, terrain.z, levels, colors=GROUND, linewidths=0.6)
    lines.set_linestyle("-")
    ax.clabel(lines, levels[1::2], fmt=number, fontsize=8)
    ax.plot(*terrain.minima.T, "+", color="black", markersize=10, zorder=5)


def draw_surface(ax: Any, terrain: Terrain, runs: Sequence[Run]) -> None:
    x, y = np.meshgrid(terrain.x, terrain.y)
    z, box = terrain.z, terrain.box
    floor = z.min() - DROP * (z.max() - z.min())
    ax.computed_zorder = False  # keep the paths in front of the surface
    ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.9, linestyles="-", offset=floor)
    ax.plot_surface(
        x, y, z.filled(np.nan), cmap="Blues_r", alpha=0.55, linewidth=0, rcount=FACETS, ccount=FACETS
    )
    ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.7, linestyles="-")
    for i, run in enumerate(runs):
        places = terrain.place(run)
        points = np.where(box.holds(places)[:, None], places, np.nan)
        for heights in (run.costs, floor):  # the path, and its shadow
            ax.plot(*points.T, heights, **run_style(i, markers=True, zorder=9))
    ticks = MaxNLocator(4).tick_values(z.min(), z.max())[:-1]
    ax.set(xlim=box[:2], ylim=box[2:], zlim=(floor, z.max()), zticks=ticks, zlabel="cost J")
    ax.set_xlabel(terrain.names[0], parse_math=False)
    ax.set_ylabel(terrain.names[1], parse_math=False)
    ax.view_init(elev=22, azim=-58)
    ax.set_box_aspect((1, 1, 0.95), zoom=0.92)
