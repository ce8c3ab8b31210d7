"""A terrain seen flat, drawn with matplotlib: a curve, or a contour map."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from ..formats import number
from .figures import name_axes
from .palette import GROUND
from .strokes import draw_line
from .terrain import Terrain


def draw_ground(ax: Axes, terrain: Terrain) -> None:
    if terrain.is_curve:
        draw_line(ax, terrain.curve, terrain.box, GROUND, 2)
    elif terrain.levels:
        _draw_contours(ax, terrain)


def frame_ground(ax: Axes, terrain: Terrain) -> None:
    """Fit the axes to the terrain, and name them."""
    box = terrain.box
    stretched = terrain.is_curve or box.is_long
    ax.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top), aspect="auto" if stretched else "equal")
    name_axes(ax, *terrain.axis_names)
    if terrain.is_slice:
        ax.set_title("the other parameters are held at their last values", fontsize=9)


def _draw_contours(ax: Axes, terrain: Terrain) -> None:
    levels = terrain.levels
    shades = plt.get_cmap("Blues")(np.linspace(0.4, 0.02, len(levels) + 1))
    below_all = min(terrain.z.min(), levels[0]) - np.ptp(terrain.z.compressed())
    ax.contourf(terrain.x, terrain.y, terrain.z, [below_all, *levels, np.inf], colors=list(shades))
    lines = ax.contour(terrain.x, terrain.y, terrain.z, levels, colors=GROUND, linewidths=0.6)
    lines.set_linestyle("-")
    ax.clabel(lines, levels[1::2], fmt=number, fontsize=8)
    ax.plot(*terrain.minima.T, "+", color="black", markersize=10, zorder=5)
