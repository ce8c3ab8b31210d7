"""A terrain in 3D, drawn with matplotlib: a surface over a floor that carries its contours."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..run import Run
from .palette import GROUND
from .strokes import run_style
from .terrain import Terrain

SAMPLES = 61  # along each side: every facet is a polygon to sort and draw
DROP = 0.7  # from the surface down to the floor, as a share of the surface's height


def draw_surface(ax: Any, terrain: Terrain) -> None:
    ax.computed_zorder = False  # keep the paths in front of the surface
    x, y = np.meshgrid(terrain.x, terrain.y)
    z = terrain.z
    ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.9, linestyles="-", offset=_floor(terrain))
    ax.plot_surface(
        x, y, z.filled(np.nan), cmap="Blues_r", alpha=0.55, linewidth=0, rcount=SAMPLES, ccount=SAMPLES
    )
    ax.contour(x, y, z, terrain.levels, colors=GROUND, linewidths=0.7, linestyles="-")


def draw_path_and_shadow(ax: Any, terrain: Terrain, run: Run, i: int) -> None:
    places = terrain.place(run)
    inside = terrain.box.holds(places)
    points = np.where(inside[:, None], places, np.nan)
    heights = np.where(inside, run.costs, np.nan)
    style = run_style(i, markers=True, zorder=9)
    ax.plot(*points.T, heights, **style)
    ax.plot(*points.T, _floor(terrain), **style)


def frame_surface(ax: Any, terrain: Terrain) -> None:
    box = terrain.box
    ticks = MaxNLocator(4).tick_values(terrain.z.min(), terrain.z.max())
    ax.set(zticks=ticks[:-1], zlim=(_floor(terrain), terrain.z.max()))
    ax.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top))
    ax.set_xlabel(terrain.names[0], parse_math=False)
    ax.set_ylabel(terrain.names[1], parse_math=False)
    ax.set_zlabel("cost J")
    ax.view_init(elev=22, azim=-58)
    ax.set_box_aspect((1, 1, 0.95), zoom=0.92)


def _floor(terrain: Terrain) -> float:
    return terrain.z.min() - DROP * (terrain.z.max() - terrain.z.min())
