"""One panel of the explorer, as SVG: its fixed background, and the path data that frames draw on it."""

import math
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..drawing.geometry import Box, clip, until_gone
from ..drawing.terrain import Terrain
from ..support.arguments import Array
from ..support.formats import number

LEFT, TOP, HEIGHT = 62, 24, 270  # of the plotting area, in the SVG's own units


@dataclass
class Panel:
    box: Box
    width: int
    title: str
    x_label: str
    y_label: str
    log: bool = False  # the box's heights are powers of ten
    whole: bool = False  # x counts something
    x_ticks: list[int] = field(default_factory=list)  # in place of the automatic ones
    backdrop: list[str] = field(default_factory=list)

    def pixels(self, points: Array) -> Array:
        return self.box.to_unit(points) * (self.width, -HEIGHT) + (LEFT, TOP + HEIGHT)

    def spots(self, points: Array) -> list[str]:
        flat = self.pixels(points).ravel().tolist()
        return ("%.1f,%.1f " * len(points) % tuple(flat)).split()  # one call is much quicker than a loop

    def dots(self, points: Array, apart: float = 0) -> list[str]:
        """For each point, a line of no length: round line ends make it a dot. Dots not `apart` are one."""
        shown = self.box.holds(points)
        if apart:
            shown[1:] &= np.diff(self.pixels(points) // apart, axis=0).any(axis=1)
        return _placed(
            [f"M{spot}h0" for spot in self.spots(points[shown])], np.flatnonzero(shown), len(points)
        )

    def path(self, points: Array, arrows: int = 0) -> tuple[list[str], list[str]]:
        """For each point, the line that arrives at it, and its arrowhead if it has one.

        The first steps get arrowheads if they are long enough, and so do steps that leave the picture.
        """
        points = until_gone(points, self.box)
        inside, n = self.box.holds(points), len(points)
        tails, tips, shows = (points[:-1], points[1:], inside[1:]) if inside.all() else clip(points, self.box)
        lines = _placed([f"L{spot}" for spot in self.spots(tips[shows])], np.flatnonzero(shows) + 1, n)
        fresh = np.flatnonzero(shows & ~(inside[:-1] & np.append(False, shows)[:-1]))
        for k, spot in zip(fresh, self.spots(tails[fresh]), strict=True):
            lines[k + 1] = f"M{spot}{lines[k + 1]}"
        leaves, heads = inside[:-1] & ~inside[1:], [""] * n
        headed = np.flatnonzero(shows & (leaves | (np.arange(n - 1) < arrows)))[:40]
        ends = self.pixels(np.stack([tails[headed], tips[headed]], axis=1)).tolist()
        for k, ((x0, y0), (x, y)) in zip(headed, ends, strict=True):
            length = math.hypot(x - x0, y - y0)
            if length > (0 if leaves[k] else 24):
                u, v = 4 * (x - x0) / length, 4 * (y - y0) / length
                x0, y0 = x - 3 * u, y - 3 * v
                heads[k + 1] = f"M{x:.1f},{y:.1f}L{x0 - v:.1f},{y0 + u:.1f}L{x0 + v:.1f},{y0 - u:.1f}Z"
        return lines, heads

    def segments(self, tails: Array, tips: Array) -> list[str]:
        """Separate straight lines, one for each pair of ends."""
        a, b, shows = (part[::2] for part in clip(np.stack([tails, tips], axis=1).reshape(-1, 2), self.box))
        lines = [f"M{p}L{q}" for p, q in zip(self.spots(a[shows]), self.spots(b[shows]), strict=True)]
        return _placed(lines, np.flatnonzero(shows), len(tails))

    def add(self, style: str, pieces: list[str]) -> None:
        self.backdrop.append(f'<path class="{style}" d="{"".join(pieces)}"/>')

    def add_terrain(self, terrain: Terrain) -> None:
        if terrain.is_curve:
            self.add("curve", self.path(terrain.curve)[0])
            return
        labels, taken = [], [np.zeros(2)]
        for i, level in enumerate(terrain.levels):
            # One thin wash under every level: they pile up, so the low ground is darkest in any theme.
            for outline, offsets in zip(*terrain.tracer.filled(-np.inf, level), strict=True):
                self.add("wash", [self._polyline(ring) for ring in np.split(outline, offsets[1:-1])])
            lines: list[Any] = list(terrain.tracer.lines(level))
            self.add("contour", [self._polyline(line) for line in lines])
            unit = self.box.to_unit(np.vstack(lines)) - 0.5
            clear = unit[abs(unit).max(axis=1) < 0.44]
            if i % 2 and len(clear):
                toward = clear[np.argmax(clear @ (0.6, -0.8) / (np.hypot(*clear.T) + 1e-9))]
                at = self.pixels(self.box.from_unit(toward + 0.5))
                if (abs(at - taken) > (36, 13)).any(axis=1).all():
                    taken.append(at)
                    labels.append(_text(at[0], at[1], number(level), "level"))
        self.backdrop += labels
        self.add("minimum", [f"M{spot}m-6,0h12m-6,-6v12" for spot in self.spots(terrain.minima)])

    def _polyline(self, points: Array) -> str:
        return "M" + " ".join(self.spots(points))

    def svg(self) -> str:
        right, bottom, parts = LEFT + self.width, TOP + HEIGHT, []
        for x, label in [(x, str(x)) for x in self.x_ticks] or _ticks(*self.box[:2], whole=self.whole):
            at = self.pixels(np.array([x, self.box.bottom]))[0]
            parts += [
                f'<path class="axis" d="M{at:.1f},{bottom}v4"/>',
                _text(at, bottom + 13, label, "x-tick"),
            ]
        for y, label in _ticks(*self.box[2:], whole=self.log):
            at = self.pixels(np.array([self.box.left, y]))[1]
            label = number(10.0**y) if self.log else label
            parts += [f'<path class="axis" d="M{LEFT},{at:.1f}h-4"/>', _text(LEFT - 6, at, label, "y-tick")]
        about = escape(f"{self.title}: {self.y_label} against {self.x_label}")
        return (
            f'<svg viewBox="0 0 {right + 12} {bottom + 42}" role="group" aria-label="{about}">'
            f'<g aria-hidden="true">{"".join(self.backdrop + parts)}'
            f'<rect class="axis" x="{LEFT}" y="{TOP}" width="{self.width}" height="{HEIGHT}"/>'
            f"{_text(LEFT + self.width / 2, 11, self.title, 'title')}"
            f"{_text(LEFT + self.width / 2, bottom + 32, self.x_label, 'name')}"
            f'<g transform="rotate(-90)">{_text(-TOP - HEIGHT / 2, 9, self.y_label, "name")}</g>'
            '</g><g class="marks"></g></svg>'
        )


def _placed(pieces: list[str], places: Array, n: int) -> list[str]:
    result = [""] * n
    for place, piece in zip(places.tolist(), pieces, strict=True):
        result[place] = piece
    return result


def _ticks(low: float, high: float, whole: bool) -> list[tuple[float, str]]:
    values = np.array(MaxNLocator(6, integer=whole, steps=[1, 2, 5, 10]).tick_values(low, high))
    gap = values[1] - values[0]
    values = np.round(values / gap) * gap
    digits = max(5, math.ceil(math.log10(abs(values).max() / gap)) + 1)
    ticks = [(x, number(x, digits)) for x in values.tolist() if low - 1e-9 * gap <= x <= high + 1e-9 * gap]
    return ticks[::2] if max((len(label) for _, label in ticks), default=0) > 7 else ticks


def _text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>'
