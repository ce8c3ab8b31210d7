"""One panel of the explorer, as SVG: its fixed background, and the path data that frames draw on it."""

import math
from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from ..arguments import Array
from ..drawing.geometry import ROUNDING, Box, clip, outlines, until_gone
from ..drawing.terrain import Terrain
from ..formats import number

# The plotting area, in the SVG's own units.
LEFT = 72
TOP = 24
HEIGHT = 270
BOTTOM = TOP + HEIGHT
WIDTH = 380
NARROW_WIDTH = 270  # for three panels in a row
FAR = 1e6  # a curve is cut off this far out

HEAD_HALF_WIDTH = 4
ROOM_FOR_A_HEAD = 24  # the shortest step that gets one
LABEL_SIZE = (40, 16)  # the room that a contour's label needs
LABEL_REACH = 0.44  # labels stay within this share of the panel from its middle
LABEL_DIRECTION = (0.6, -0.8)  # and line up toward the bottom right
MOST_WASHES = 10
KEY_GAP = 12
LETTER_WIDTH = 9  # at most, in a key or a tick

Ticks = list[tuple[float, str]]  # each value, with its label
Pieces = dict[str, list[str]]  # for each style in view.css, SVG path data with a piece for each step


class Panel:
    style = "flat"

    def __init__(self, box: Box, width: int, title: str, *axis_names: str) -> None:
        self.box = box
        self.width = width
        self.title = title
        self.x_label, self.y_label = axis_names
        self.x_ticks: Ticks = []  # in place of the automatic ones
        self.backdrop: list[str] = []
        self.key = ""  # in front of the marks, so that no line runs through its words

    def pixels(self, points: Array) -> Array:
        return self.box.to_unit(points) * (self.width, -HEIGHT) + (LEFT, BOTTOM)

    def dots(self, points: Array, marker: str = "h0") -> list[str]:
        """A marker at each point in the box. Round line ends make a line of no length into a dot."""
        spots = zip(as_text(self.pixels(points)), self.box.holds(points), strict=True)
        return [f"M{spot}{marker}" if is_shown else "" for spot, is_shown in spots]

    def path(self, points: Array, arrows: int = 0) -> tuple[list[str], list[str]]:
        """For each point, the line that arrives at it, and its arrowhead if it has one.

        The first steps get arrowheads if they are long enough, and so does the last to leave the picture.
        """
        points = until_gone(points, self.box)
        inside = self.box.holds(points)
        if inside.all():  # nothing to cut, which saves time
            tails, tips, shows = points[:-1], points[1:], inside[1:]
        else:
            tails, tips, shows = clip(points, self.box)
        tails, tips = self.pixels(tails), self.pixels(tips)
        lines = [""] + [
            f"L{tip}" if is_shown else "" for tip, is_shown in zip(as_text(tips), shows, strict=True)
        ]
        fresh = np.flatnonzero(shows & ~(inside[:-1] & np.append(False, shows)[:-1]))
        for k, spot in zip(fresh, as_text(tails[fresh]), strict=True):
            lines[k + 1] = f"M{spot}{lines[k + 1]}"
        heads = [""] * len(points)
        last_exit = np.flatnonzero(inside[:-1] & ~inside[1:]).max(initial=-1)
        steps = np.arange(len(shows))
        headed = np.flatnonzero(shows & ((steps < arrows) | (steps == last_exit)))
        for k, tail, tip in zip(headed, tails[headed], tips[headed], strict=True):
            length = math.dist(tail, tip)
            if length > (0 if k == last_exit else ROOM_FOR_A_HEAD):
                u, v = HEAD_HALF_WIDTH * (tip - tail) / length
                heads[k + 1] = "M{}L{}L{}Z".format(
                    *as_text(tip - [(0, 0), (3 * u + v, 3 * v - u), (3 * u - v, 3 * v + u)])
                )
        return lines, heads

    def line(self, points: Array) -> str:
        """A curve cut to the box, broken where it is not finite, and without the points that add nothing."""
        area = (LEFT, TOP, LEFT + self.width, BOTTOM)
        # matplotlib's stubs don't say that a cleaned path holds arrays.
        path: Any = Path(self.pixels(points).clip(-FAR, FAR)).cleaned(
            remove_nans=True, clip=area, simplify=True
        )
        corners = zip(path.codes[:-1], as_text(path.vertices[:-1]), strict=True)  # the last code says "stop"
        return "".join(f"{'M' if code == Path.MOVETO else 'L'}{spot}" for (code, spot), _ in groupby(corners))

    def add(self, style: str, pieces: Iterable[str]) -> None:
        self.backdrop.append(styled(style, "".join(pieces)))

    def add_key(self, entries: list[tuple[str, str, str]]) -> None:
        """A framed row along the top. Each entry is a style, the path data of its marker, and its words."""
        if not entries:
            return
        self.key = styled("key-frame", f"M{LEFT},{TOP}h{self.width}v{2 * KEY_GAP}h{-self.width}z")
        room = self.width // len(entries)
        most = (room - KEY_GAP) // LETTER_WIDTH + 1
        for i, (style, marker, words) in enumerate(entries):
            x = LEFT + KEY_GAP + i * room
            self.key += styled(style, f"M{x},{TOP + KEY_GAP}{marker}")
            if len(words) > most:
                words = words[:most] + "…"
            self.key += text(x + KEY_GAP, TOP + KEY_GAP, words, "key")

    def add_terrain(self, terrain: Terrain) -> None:
        if terrain.is_curve:
            self.add("curve", self.line(terrain.curve))
            return
        labels = []
        taken = [np.zeros(2)]
        for i, level in enumerate(terrain.levels):
            # Thin washes under the levels: they pile up, so the low ground is darkest in any theme.
            if i % math.ceil(len(terrain.levels) / MOST_WASHES) == 0:
                self.add("wash", map(self.line, outlines(terrain.tracer, -np.inf, level)))
            lines = terrain.tracer.lines(level)
            self.add("contour", map(self.line, lines))
            points = np.vstack(lines)
            from_middle = self.box.to_unit(points) - 0.5
            is_clear = abs(from_middle).max(axis=1) < LABEL_REACH
            alignment = from_middle @ LABEL_DIRECTION / (np.hypot(*from_middle.T) + ROUNDING)
            at = self.pixels(points[np.where(is_clear, alignment, -1).argmax()])
            if i % 2 and is_clear.any() and (abs(at - taken) > LABEL_SIZE).any(axis=1).all():
                taken.append(at)
                labels.append(text(at[0], at[1], number(level), "level"))
        self.backdrop += labels
        self.add("minimum", self.dots(terrain.minima, "m-6,0h12m-6,-6v12"))

    def axis(self, which: int, given: Ticks | None = None) -> str:
        """The ticks along x (0) or y (1)."""
        drawn = ""
        low, high = self.box.corners[:, which]
        for value, label in given or ticks(low, high, self.width):
            x, y = self.pixels(np.array([value, value]))
            if which == 0:
                drawn += f'<path class="axis" d="M{x:.1f},{BOTTOM}v4"/>'
                drawn += text(x, BOTTOM + 14, label, "x-tick")
            else:
                drawn += f'<path class="axis" d="M{LEFT},{y:.1f}h-4"/>'
                drawn += text(LEFT - 6, y, label, "y-tick")
        return drawn

    def floor(self) -> str:
        """The backdrop in its frame."""
        frame = f'<rect class="axis" x="{LEFT}" y="{TOP}" width="{self.width}" height="{HEIGHT}"/>'
        return "".join(self.backdrop) + frame

    def both_axes(self) -> list[str]:
        return [self.axis(0, self.x_ticks), self.axis(1)]

    def content(self) -> str:
        axes = "".join(f'<g class="ticks">{each}</g>' for each in self.both_axes())
        return (
            f"{self.floor()}{axes}"
            f"{text(LEFT + self.width / 2, BOTTOM + 34, self.x_label, 'name')}"
            f'<g transform="rotate(-90)">{text(-TOP - HEIGHT / 2, 9, self.y_label, "name")}</g>'
        )

    def svg(self) -> str:
        about = escape(f"{self.title}: {self.y_label} against {self.x_label}")
        return (
            f'<svg class="{self.style}" viewBox="0 0 {LEFT + self.width + 20} {BOTTOM + 44}" '
            f'role="group" aria-label="{about}">'
            f'<g aria-hidden="true">{self.content()}{text(LEFT + self.width / 2, 11, self.title, "title")}'
            f'</g><g class="marks"></g>{self.key}</svg>'
        )


def as_text(pixels: Array) -> list[str]:
    return ("%.1f,%.1f " * len(pixels) % tuple(pixels.ravel().tolist())).split()  # much quicker than a loop


def ticks(low: float, high: float, room: int, whole: bool = False) -> Ticks:
    """Round values from low to high, with labels that fit side by side in `room`."""
    values = np.array(MaxNLocator(5, integer=whole, steps=[1, 2, 5, 10]).tick_values(low, high))
    gap = float(f"{values[1] - values[0]:.0e}")  # far from 0, the difference has lost digits
    values = np.round(values / gap) * gap
    digits = max(5, math.ceil(math.log10(abs(values).max() / gap)) + 1)
    found = [
        (x, number(x, digits)) for x in values.tolist() if low - ROUNDING * gap <= x <= high + ROUNDING * gap
    ]
    is_crowded = LETTER_WIDTH * sum(len(label) + 1 for _, label in found) > room
    return found[::2] if is_crowded else found


def styled(style: str, data: str) -> str:
    return f'<path class="{style}" d="{data}"/>'


def text(x: float, y: float, words: str, style: str) -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>'
