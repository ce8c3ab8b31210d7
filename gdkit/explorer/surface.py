"""The cost as a surface of tinted glass, over a floor that is its contour map.

Python gives each point a height, as "x,y,height" in the map's own units, and surface.js projects it.
Glass needs no sorting from back to front, and never hides the path.
"""

import re
from collections import defaultdict
from html import escape

import numpy as np
from matplotlib.axes import Axes

from ..arguments import Array
from ..drawing.maps import draw_surface
from ..drawing.terrain import Terrain
from ..formats import number
from ..run import Run
from .panel import BOTTOM, HEIGHT, LEFT, TOP, Pieces, as_text, ticks
from .run_panels import MapPanel

TALL = 170  # the height of the highest ground. The lowest is at 0.
FLOOR = -76  # surface.js has these two as well
OVERHANG = 0.2 * TALL  # how far a path is drawn above or below the ground's heights
CELLS = 26  # along each side: few enough to turn smoothly
TONES = 24
LIGHT = (-0.55, 0.25, 0.8)  # the way to the lamp: east, south and up
FLATTENED = 0.1  # if half the ground is within this share of the height, a plain axis would hide its shape
LOW_GROUND = 0.2  # the share of the ground that a log-like axis leaves nearly as it is
TICKS_APART = 24
LABEL_DROP = 20  # below the floor. From the side that clears the ticks, and from above it costs no room.
SPOT = re.compile(r"[ML][^MLh]+")


class SurfacePanel(MapPanel):
    style = "surface"

    def __init__(self, terrain: Terrain, width: int) -> None:
        super().__init__(terrain, width)
        if not terrain.is_slice:
            self.title = "Drag to turn"
        costs = terrain.z.compressed() if terrain.z.count() else np.zeros(1)
        self.low = costs.min()
        self.rise = np.ptp(costs) or 1.0
        above = costs - self.low
        is_flattened = np.median(above) < FLATTENED * above.max()
        self.knee = np.quantile(above[above > 0], LOW_GROUND) if is_flattened else None

    def heights(self, costs: Array | float) -> Array:
        above = np.subtract(costs, self.low)
        if self.knee:
            return TALL * np.arcsinh(above / self.knee) / np.arcsinh(self.rise / self.knee)
        return TALL * above / self.rise

    def _in_view(self, run: Run) -> tuple[Array, Array]:
        """Places and heights. A run may be far above or below a slice, and then it has no place."""
        places, heights = self.terrain.place(run), self.heights(run.costs)
        drawn = heights.clip(-OVERHANG, TALL + OVERHANG)
        return np.where((self.box.holds(places) & (drawn != heights))[:, None], np.nan, places), drawn

    def trails(self, run: Run, count: int) -> Pieces:
        places, heights = (part[:count] for part in self._in_view(run))
        # The path stops short if the run leaves the picture for good.
        lines = zip(self.path(places)[0], heights, np.roll(heights, 1), strict=False)
        return {
            "path shadow": [_lifted(line, FLOOR) for line in self.path(self.terrain.place(run)[:count])[0]],
            "path": [_lifted(line, height, before) for line, height, before in lines],
            "dots": list(map(_lifted, self.dots(places), heights)),
        }

    def positions(self, run: Run, steps: Array) -> Pieces:
        places, heights = (part[steps] for part in self._in_view(run))
        return {"now": list(map(_lifted, self.dots(places), heights))}

    def _glass(self) -> str:
        """Facets that share a tone and face the same way share a path, which keeps turning quick."""
        terrain = self.terrain
        kept = np.linspace(0, len(terrain.x) - 1, CELLS + 1).round().astype(int)
        z = self.heights(terrain.z.filled(np.nan))[np.ix_(kept, kept)]
        places = np.stack(np.meshgrid(terrain.x[kept], terrain.y[kept]), axis=-1)
        spots = np.reshape(as_text(self.pixels(places.reshape(-1, 2))), z.shape)
        north, east = np.gradient(z, HEIGHT / CELLS, self.width / CELLS)
        lit = np.dot(np.dstack([-east, north, np.ones(z.shape)]), LIGHT) / np.sqrt(1 + east**2 + north**2)
        # Low ground and ground in shadow are the more strongly tinted.
        tones = np.round(TONES * (1 - 0.6 * z / TALL - 0.4 * lit.clip(0, 1))) / TONES
        paths: dict[tuple[float, bool, bool], str] = defaultdict(str)
        for i, j in np.ndindex(CELLS, CELLS):
            corners = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
            if np.isfinite(tones[i, j] + z[i : i + 2, j : j + 2].sum()):
                facet = " ".join(f"{spots[at]},{z[at]:.0f}" for at in corners)
                paths[tones[i, j], east[i, j] > 0, north[i, j] > 0] += f"M{facet}"
        return "".join(
            _solid("glass", data, f'fill-opacity="{0.06 + 0.62 * kind[0]:.2f}"')
            for kind, data in paths.items()
        )

    def _cost_axis(self) -> str:
        costs = [cost for cost, _ in ticks(self.low, self.low + self.rise, HEIGHT)]
        labels = [_words(LEFT, TOP, TALL + TICKS_APART, "J (log-like)" if self.knee else "cost J", "name")]
        last: float = -TALL
        for cost in sorted(costs + (self.terrain.levels if self.knee else [])):
            height = float(self.heights(cost))
            if height - last >= TICKS_APART:
                labels.append(_words(LEFT, TOP, height, f"{number(cost, 8)} –", "y-tick"))
                last = height
        return _solid("axis", f"M{LEFT},{TOP},{FLOOR}L{LEFT},{TOP},{TALL}") + "".join(labels)

    def content(self) -> str:
        rings = [
            _lifted("".join(map(self.line, self.terrain.tracer.lines(level))), float(self.heights(level)))
            for level in self.terrain.levels
        ]
        labels = [
            _words(LEFT + self.width / 2, BOTTOM + 37, FLOOR - LABEL_DROP, self.x_label, "name"),
            _words(LEFT - 62, TOP + HEIGHT / 2, FLOOR, self.y_label, "name"),
        ]
        for which, (low, high) in enumerate(self.box.corners.T):
            for value, label in ticks(low, high, self.width // 2):
                x, y = self.pixels(np.array([value, value]))
                if which == 0:
                    labels.append(_words(x, BOTTOM + 18, FLOOR, label, ""))
                else:
                    labels.append(_words(LEFT - 26, y, FLOOR, label, ""))
        return (
            f'<g class="floor">{self.floor()}</g><g class="side-on">{self._glass()}{self._cost_axis()}'
            f"{_solid('ring', ''.join(rings))}</g>{''.join(labels)}"
        )

    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        if not self.terrain.levels:  # level ground has no shape to show
            return super().draw_still(ax, runs)
        solid = ax.figure.add_subplot(ax.get_subplotspec(), projection="3d")
        ax.remove()
        solid.locator_params(nbins=4)  # more would collide in so small a picture
        return draw_surface(solid, self.terrain, list(runs.values()))


def _lifted(data: str, height: float, first: float | None = None) -> str:
    """Path data with a height for each point. Lines begin at the height `first`, if that is given."""
    heights = {"L": height, "M": height if first is None else first}
    return SPOT.sub(lambda spot: f"{spot[0]},{heights[spot[0][0]]:.1f}", data)


def _solid(style: str, data: str, more: str = "") -> str:
    return f'<path class="{style}" data-solid="{data}" {more}/>'


def _words(x: float, y: float, height: float, words: str, style: str) -> str:
    return (
        f'<text class="{style}" data-solid="translate({x:.1f},{y:.1f},{height:.1f})">{escape(words)}</text>'
    )
