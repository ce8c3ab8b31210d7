"""One panel of the explorer, as SVG: its fixed background, and the path data that frames draw on it."""

import itertools
import math
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..arguments import Array
from ..drawing.geometry import ROUNDING, Box, clip, until_gone
from ..drawing.terrain import Terrain
from ..formats import number

# The plotting area, in the SVG's own units.
LEFT = 62
TOP = 24
HEIGHT = 270
WIDTH = 380
NARROW_WIDTH = 270  # for three panels in a row

GRID_SAMPLES = 81  # along each side of a contour map
MOST_HEADS = 40
HEAD_HALF_WIDTH = 4
ROOM_FOR_A_HEAD = 24  # the shortest step that gets one
LABEL_SIZE = (36, 13)  # the room that a contour's label needs
LABEL_REACH = 0.44  # labels stay within this share of the panel from its middle
LABEL_DIRECTION = (0.6, -0.8)  # and line up toward the bottom right
KEY_GAP = 12
LETTER_WIDTH = 6.5  # roughly, in a key or a tick
LONG_TICK = 7  # characters. With longer labels, every other tick is left out.


@dataclass
class Panel:
    box: Box
    width: int
    title: str
    x_label: str
    y_label: str
    log: bool = False  # the box's heights are powers of ten
    whole: bool = False  # x counts something
    x_ticks: list[Any] = field(default_factory=list)  # in place of the automatic ones: x, or (x, label)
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
        inside = self.box.holds(points)
        n = len(points)
        if inside.all():  # nothing to cut, which saves time
            tails, tips, shows = points[:-1], points[1:], inside[1:]
        else:
            tails, tips, shows = clip(points, self.box)
        lines = _placed([f"L{spot}" for spot in self.spots(tips[shows])], np.flatnonzero(shows) + 1, n)
        joins_the_last = inside[:-1] & np.append(False, shows)[:-1]
        fresh = np.flatnonzero(shows & ~joins_the_last)
        for k, spot in zip(fresh, self.spots(tails[fresh]), strict=True):
            lines[k + 1] = f"M{spot}{lines[k + 1]}"
        leaves = inside[:-1] & ~inside[1:]
        heads = [""] * n
        headed = np.flatnonzero(shows & (leaves | (np.arange(n - 1) < arrows)))[:MOST_HEADS]
        ends = self.pixels(np.stack([tails[headed], tips[headed]], axis=1)).tolist()
        for k, (tail, tip) in zip(headed, ends, strict=True):
            shortest = 0 if leaves[k] else ROOM_FOR_A_HEAD
            if math.dist(tail, tip) > shortest:
                heads[k + 1] = _arrowhead(tail, tip)
        return lines, heads

    def segments(self, tails: Array, tips: Array) -> list[str]:
        """Separate straight lines, one for each pair of ends."""
        joined = np.stack([tails, tips], axis=1).reshape(-1, 2)
        a, b, shows = (part[::2] for part in clip(joined, self.box))  # skip the joins from tip to tail
        lines = [f"M{p}L{q}" for p, q in zip(self.spots(a[shows]), self.spots(b[shows]), strict=True)]
        return _placed(lines, np.flatnonzero(shows), len(tails))

    def lines(self, curves: list[Array]) -> list[str]:
        """Each curve, cut to the box and broken wherever it is not finite."""
        gap = np.full((1, 2), np.nan)
        points = np.vstack([part for curve in curves for part in (curve, gap)])
        tails, tips, shows = clip(points, self.box)
        joins_the_last = self.box.holds(points[:-1]) & np.append(False, shows[:-1])
        fresh = np.flatnonzero(shows & ~joins_the_last)
        pieces = _placed([f"L{spot}" for spot in self.spots(tips[shows])], np.flatnonzero(shows), len(points))
        for k, spot in zip(fresh.tolist(), self.spots(tails[fresh]), strict=True):
            pieces[k] = f"M{spot}{pieces[k]}"
        ends = np.cumsum([0] + [len(curve) + 1 for curve in curves]).tolist()
        return ["".join(pieces[first:last]) for first, last in itertools.pairwise(ends)]

    def add_key(self, entries: list[tuple[str, str, str]]) -> None:
        """A row along the top. Each entry is a style, the path data of its marker, and its words."""
        x = LEFT + KEY_GAP
        y = TOP + KEY_GAP
        for style, marker, words in entries:
            most = int((self.width / len(entries) - 2 * KEY_GAP) / LETTER_WIDTH)
            if len(words) > most + 1:
                words = words[:most] + "…"
            self.add(style, [f"M{x},{y}{marker}"])
            self.backdrop.append(_text(x + KEY_GAP, y, words, "key"))
            x += round(2.5 * KEY_GAP + LETTER_WIDTH * len(words))

    def add(self, style: str, pieces: list[str]) -> None:
        self.backdrop.append(f'<path class="{style}" d="{"".join(pieces)}"/>')

    def add_terrain(self, terrain: Terrain) -> None:
        if terrain.is_curve:
            self.add("curve", self.path(terrain.curve)[0])
            return
        labels = []
        taken = [np.zeros(2)]
        for i, level in enumerate(terrain.levels):
            # One thin wash under every level: they pile up, so the low ground is darkest in any theme.
            for outline, offsets in zip(*terrain.tracer.filled(-np.inf, level), strict=True):
                self.add("wash", [self.polyline(ring) for ring in np.split(outline, offsets[1:-1])])
            lines: list[Any] = list(terrain.tracer.lines(level))
            self.add("contour", [self.polyline(line) for line in lines])
            at = self._label_spot(lines) if i % 2 == 1 else None
            if at is not None and (abs(at - taken) > LABEL_SIZE).any(axis=1).all():
                taken.append(at)
                labels.append(_text(at[0], at[1], number(level), "level"))
        self.backdrop += labels
        self.add("minimum", [f"M{spot}m-6,0h12m-6,-6v12" for spot in self.spots(terrain.minima)])

    def _label_spot(self, lines: list[Array]) -> Array | None:
        """Where a contour's label goes, or None if the contour keeps to the panel's edges."""
        from_middle = self.box.to_unit(np.vstack(lines)) - 0.5
        clear = from_middle[abs(from_middle).max(axis=1) < LABEL_REACH]
        if len(clear) == 0:
            return None
        alignment = clear @ LABEL_DIRECTION / (np.hypot(*clear.T) + ROUNDING)
        return self.pixels(self.box.from_unit(clear[alignment.argmax()] + 0.5))

    def polyline(self, points: Array) -> str:
        return "M" + " ".join(self.spots(points))

    def svg(self) -> str:
        right = LEFT + self.width
        bottom = TOP + HEIGHT
        parts = []
        given = [tick if isinstance(tick, tuple) else (tick, str(tick)) for tick in self.x_ticks]
        for x, label in given or _ticks(*self.box[:2], whole=self.whole):
            at = self.pixels(np.array([x, self.box.bottom]))[0]
            parts += [
                f'<path class="axis" d="M{at:.1f},{bottom}v4"/>',
                _text(at, bottom + 13, label, "x-tick"),
            ]
        for y, label in _ticks(*self.box[2:], whole=self.log):
            at = self.pixels(np.array([self.box.left, y]))[1]
            label = _power_of_ten(round(y)) if self.log else label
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


def _arrowhead(tail: list[float], tip: list[float]) -> str:
    x, y = tip
    length = math.dist(tail, tip)
    u = HEAD_HALF_WIDTH * (x - tail[0]) / length
    v = HEAD_HALF_WIDTH * (y - tail[1]) / length
    base_x, base_y = x - 3 * u, y - 3 * v
    return f"M{x:.1f},{y:.1f}L{base_x - v:.1f},{base_y + u:.1f}L{base_x + v:.1f},{base_y - u:.1f}Z"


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
    slack = ROUNDING * gap
    ticks = [(x, number(x, digits)) for x in values.tolist() if low - slack <= x <= high + slack]
    crowded = any(len(label) > LONG_TICK for _, label in ticks)
    return ticks[::2] if crowded else ticks


def _power_of_ten(power: int) -> str:
    """Kept short, so that it stays clear of the axis's name."""
    return number(10.0**power) if abs(power) <= 3 else f"1e{power}".replace("-", "−")


def _text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>'
