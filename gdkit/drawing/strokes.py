"""Lines, paths, tangents and tags, drawn with matplotlib."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..arguments import Array, Point
from ..formats import number
from .geometry import Box, clip, tangent_ends, until_gone
from .palette import look
from .terrain import Terrain

MANY_SEGMENTS = 5000  # past this, a zigzag only goes over the same pixels again
PIXELS = 1000  # across a picture, generously
MOST_DOTS = 2000
HEADED_STEPS = 8  # only the first steps get arrowheads
ROOM_FOR_A_HEAD = 0.06  # the shortest step that gets one, as a share of the picture
FAR = 1e150  # coordinates up to this can be scaled without overflow
SIDEWAYS = 0.4  # a direction with more than this across has its tag beside it


def run_style(i: int, markers: bool = False, **changes: Any) -> dict[str, Any]:
    """matplotlib's keywords for the line of run number i."""
    own = look(i)
    marker = own.marker if markers else ""
    return {
        "color": own.colour,
        "ls": _linestyle(own.dashes),
        "marker": marker,
        "ms": 3.5,
        "lw": 1.6,
    } | changes


def draw_line(
    ax: Axes, points: Array, box: Box, colour: str, width: float, dashes: tuple[float, ...] = ()
) -> bool:
    """The part of a line that is inside the box. Returns whether there is any."""
    tails, tips, shows = clip(points, box)
    segments = np.stack([tails, tips], axis=1)[shows]
    if len(segments) > MANY_SEGMENTS:
        _, first = np.unique(np.round(box.to_unit(segments) * PIXELS), axis=0, return_index=True)
        segments = segments[first]
    lines = LineCollection(list(segments), colors=colour, linewidths=width, capstyle="round")
    lines.set_linestyle(_linestyle(dashes))
    ax.add_collection(lines)
    return bool(shows.any())


def draw_path(ax: Axes, points: Array, box: Box, i: int) -> None:
    """The path of run number i: its steps, a ring at its start, and a tag where it leaves the picture."""
    points = until_gone(points, box)
    own = look(i)
    inside = box.holds(points)
    distinct = _visibly_moved(points, box)
    draw_line(ax, points[distinct], box, own.colour, 1.3, own.dashes)
    ax.plot(*points[distinct & inside][:MOST_DOTS].T, **run_style(i, markers=True, ls="", zorder=4))
    _draw_heads(ax, points[: HEADED_STEPS + 1], box, own.colour)
    if inside[0]:
        ax.plot(*points[0], "o", color="black", markerfacecolor="white", markersize=7, zorder=5)
    exits = np.flatnonzero(inside[:-1] & ~inside[1:])
    if exits.size:
        _tag_exit(ax, points, exits[-1], box, i)


def draw_tangent(ax: Axes, terrain: Terrain, w: float, colour: str) -> None:
    slope = terrain.objective.grad(np.array([float(w)]))[0]
    here = np.array([w, terrain.height(w)])
    ends = tangent_ends(np.array([here]), np.array([slope]), terrain.box)
    draw_line(ax, np.vstack(ends), terrain.box, colour, 2)
    ax.plot(*here, "o", color=colour, zorder=5)
    words = f"slope {number(slope, 3)}"
    if slope > 0:  # the tag goes inside the hollow, clear of the curve
        _tag(ax, words, here, (-10, 8), colour, ha="right")
    else:
        _tag(ax, words, here, (10, 8), colour, ha="left")


def tag_tip(ax: Axes, words: str, tip: Array, vector: Point, colour: str) -> None:
    """Write an arrow's name just past its tip."""
    across, up = np.divide(vector, np.linalg.norm(vector) or 1)
    side = "center"
    if abs(across) > SIDEWAYS:
        side = "left" if across > 0 else "right"
    _tag(ax, words, tip, (5 * across, 10 * up), colour, ha=side, va="center")


def _linestyle(dashes: tuple[float, ...]) -> Any:
    return (0, dashes) if dashes else "-"


def _visibly_moved(points: Array, box: Box) -> Array:
    """Which points are at least half a pixel from the one before. Most of a long run's are not."""
    cells = np.round(box.to_unit(np.clip(points, -FAR, FAR)) * 2 * PIXELS)
    return np.append(True, (np.diff(cells, axis=0) != 0).any(axis=1))


def _draw_heads(ax: Axes, points: Array, box: Box, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 0, "shrinkB": 2, "mutation_scale": 14}
    tails, tips, shows = clip(points, box)
    for tail, tip in zip(tails[shows], tips[shows], strict=True):
        if np.linalg.norm((tip - tail) / box.span) > ROOM_FOR_A_HEAD:
            ax.annotate("", tip, tail, arrowprops=style, annotation_clip=False, zorder=4)


def _tag_exit(ax: Axes, points: Array, k: int, box: Box, i: int) -> None:
    _, (edge,), _ = clip(points[k : k + 2], box)
    on_the_right, at_the_top = box.to_unit(edge) > 0.5
    inward = 10 + 13 * i  # each run's tag gets a line of its own
    shift = (-8 if on_the_right else 8, -inward if at_the_top else inward)
    side = "right" if on_the_right else "left"
    _tag(ax, f"leaves at step {k + 1}", edge, shift, look(i).colour, ha=side, va="center")


def _tag(ax: Axes, words: str, at: Point, shift: tuple[float, float], colour: str, **where: Any) -> None:
    backing = {"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 1}
    where |= {"color": colour, "bbox": backing, "parse_math": False, "annotation_clip": False, "zorder": 7}
    ax.annotate(words, tuple(at), shift, textcoords="offset points", **where)
