"""The cost as a surface to turn. Python gives each point a height, and surface.js projects it.

A point is "x,y,height": its place on the contour map, in the map's own units, and a height from 0 to TALL.
"""

import json
from html import escape

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import plot
from ..arguments import Array
from ..drawing.geometry import clip, until_gone
from ..drawing.terrain import Terrain
from ..formats import number
from ..run import Run
from .panel import HEIGHT, LEFT, TOP
from .run_panel import Pieces, RunPanel

TALL = 1000  # the height of the highest ground. The lowest is at 0.
OVERHANG = 0.2  # how far a path is drawn above or below the ground's heights, as a share of them
MESH = 33  # points along each side: few enough to turn smoothly
FLATTENED = 0.1  # if half the ground is within this share of the height, a plain axis would hide its shape
LOW_GROUND = 0.2  # the share of the ground that a squeezed axis leaves nearly as it is
TICKS_APART = 0.15 * TALL


class SurfacePanel(RunPanel):
    def __init__(self, terrain: Terrain, width: int) -> None:
        if terrain.is_curve:
            raise ValueError(
                "A surface needs two parameters, and this cost has one: its picture is a curve. "
                "Leave out surface=True."
            )
        title = "Drag the slice" if terrain.is_slice else "Drag the surface"
        super().__init__(terrain.box, width, title, *terrain.axis_names)
        self.terrain = terrain
        costs = terrain.z.compressed() if terrain.z.count() else np.zeros(1)
        self.low = costs.min()
        self.rise = np.ptp(costs) or 1.0
        self.knee = _knee(costs - self.low)

    def heights(self, costs: Array) -> Array:
        with np.errstate(all="ignore"):
            above = costs - self.low
            if self.knee:
                return TALL * np.arcsinh(above / self.knee) / np.arcsinh(self.rise / self.knee)
            return TALL * (above / self.rise)

    def trails(self, run: Run, count: int) -> Pieces:
        """M begins a line, L continues it to a step's end, and E to the edge where a step leaves."""
        places = until_gone(self.terrain.place(run)[:count], self.box)
        costs = run.costs[: len(places)]
        inside = self.box.holds(places)
        ends = self._points(places, costs)
        pieces = [f"M{ends[0]}" if ends[0] else ""]
        entries, exits = ends[:-1], ends[1:]
        if not inside.all():  # a step that is cut off meets the ground at the edge of the map
            tails, tips, shows = clip(places, self.box)
            entries = self._at_edge(entries, tails, shows & ~inside[:-1])
            exits = self._at_edge(exits, tips, shows & ~inside[1:])
        for k, (tail, tip) in enumerate(zip(entries, exits, strict=True)):
            begin = "" if ends[k] else f"M{tail or tip}"
            letter = "L" if inside[k + 1] else "E"
            pieces.append(f"{begin}{letter}{tip}" if tip and tip != tail else "")
        return {"solid": pieces}

    def positions(self, run: Run, steps: Array) -> Pieces:
        points = self._points(self.terrain.place(run)[steps], run.costs[steps])
        return {"solid": [f"M{point}" if point else "" for point in points]}

    def _points(self, places: Array, costs: Array) -> list[str]:
        """Each point as text, or "" if it is out of the picture."""
        heights = self.heights(costs)
        shown = self.box.holds(places) & (abs(heights / TALL - 0.5) <= 0.5 + OVERHANG)
        points = [""] * len(places)
        for k, spot in zip(np.flatnonzero(shown).tolist(), self.spots(places[shown]), strict=True):
            points[k] = f"{spot},{round(heights[k])}"
        return points

    def _at_edge(self, points: list[str], places: Array, cut: Array) -> list[str]:
        """The points, with those that are `cut` moved to the ground at their `places`."""
        rows, columns = self.terrain.z.shape
        column, row = np.round(self.box.to_unit(places[cut]) * (columns - 1, rows - 1)).astype(int).T
        costs = self.terrain.z.filled(np.nan)[row.clip(0, rows - 1), column.clip(0, columns - 1)]
        moved = dict(zip(np.flatnonzero(cut).tolist(), self._points(places[cut], costs), strict=True))
        return [moved.get(k, point) for k, point in enumerate(points)]

    def _mesh(self) -> list[list[int | None]]:
        """Rows of heights, from the top of the map to the bottom. None is a hole."""
        grid = self.heights(self.terrain.z.filled(np.nan))[::-1]
        for axis in (0, 1):
            grid = np.apply_along_axis(_resampled, axis, grid)
        return [[round(z) if np.isfinite(z) else None for z in row] for row in grid.tolist()]

    def _cost_ticks(self) -> list[tuple[int, str]]:
        costs = np.array(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(self.low, self.low + self.rise))
        if self.knee:
            costs = np.array([*self.terrain.levels, *costs[costs > max(self.terrain.levels, default=0)]])
        ticks: list[tuple[int, str]] = []
        for cost, height in zip(costs.tolist(), self.heights(costs).tolist(), strict=True):
            has_room = not ticks or height - ticks[-1][0] >= TICKS_APART
            if has_room and -OVERHANG * TALL <= height <= TALL:
                ticks.append((round(height), number(cost, 8)))
        return ticks

    def svg(self) -> str:
        """An empty frame that carries the heights. The rings and ticks are read from the map beside it."""
        shape = {
            "area": {"left": LEFT, "top": TOP, "width": self.width, "depth": HEIGHT},
            "tall": TALL,
            "mesh": self._mesh(),
            "rings": self.heights(np.array(self.terrain.levels)).round().tolist(),
            "ticks": self._cost_ticks(),
            "names": [self.x_label, self.y_label, "J (squeezed)" if self.knee else "cost J"],
            "title": self.title,
        }
        data = escape(json.dumps(shape, separators=(",", ":")))
        return f'<svg class="surface" role="group" data-surface="{data}"><g class="marks"></g></svg>'

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        J = self.terrain.objective.J
        if not self.terrain.levels:  # level ground has no shape to show
            plot.landscape(J, *runs.values(), ax=ax, view=self.box, show=self.terrain.show)
            return
        solid = ax.figure.add_subplot(ax.get_subplotspec(), projection="3d")
        ax.remove()
        solid.locator_params(nbins=4)  # more would collide in so small a picture
        plot.surface(J, *runs.values(), ax=solid, view=self.box, show=self.terrain.show)


def _knee(above: Array) -> float | None:
    """Where the height turns from plain to logarithmic, if a few steep walls would flatten all the rest."""
    if np.median(above) >= FLATTENED * above.max():
        return None
    return float(np.quantile(above[above > 0], LOW_GROUND))


def _resampled(line: Array) -> Array:
    return np.interp(np.linspace(0, 1, MESH), np.linspace(0, 1, len(line)), line)
