"""The rectangle that a picture shows, paths cut to fit it, and contours."""

from typing import Any, NamedTuple

import contourpy
import numpy as np

from ..arguments import Array

ROUNDING = 1e-9  # a relative difference that is too small to mean anything
TOO_FAR = 1e9  # in box widths. With both ends this far off, rounding decides where a line crosses the box.
TINY = 1e-300  # stands in for zero in a division or a logarithm
LONG = 5  # the ratio of a box's sides at which equal scales would hide the ground
TANGENT_REACH = 0.2  # each way from its point, as a share of the picture

# contourpy's ContourGenerator. Its stubs give every form that a contour can take, not the one we chose.
Tracer = Any


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def corner(self) -> Array:
        return np.array([self.left, self.bottom])

    @property
    def span(self) -> Array:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def corners(self) -> Array:
        return np.array([self.corner, self.corner + self.span])

    @property
    def is_long(self) -> bool:
        return bool(self.span.max() >= LONG * self.span.min())

    def to_unit(self, points: Array) -> Array:
        """(0, 0) at the bottom left, (1, 1) at the top right."""
        return (points - self.corner) / self.span

    def from_unit(self, points: Array) -> Array:
        return self.corner + points * self.span

    def holds(self, points: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.asarray((abs(self.to_unit(points) - 0.5) <= 0.5 + ROUNDING).all(axis=-1))


def clip(points: Array, box: Box) -> tuple[Array, Array, Array]:
    """For each step of a path: where it enters the box, where it leaves, and whether any of it shows.

    Drawing libraries garble lines with huge coordinates, and a diverging run has nothing else.
    """
    with np.errstate(all="ignore"):
        unit = box.to_unit(points)
        away = abs(unit - 0.5).max(axis=1)
        # Work outward from the end nearer the box: that end's digits are the ones that matter.
        flip = (away[1:] < away[:-1])[:, None]
        near = np.where(flip, unit[1:], unit[:-1])
        far = np.where(flip, unit[:-1], unit[1:])
        along = np.where(far == near, TINY, far - near)
        edges = np.array([-near / along, (1 - near) / along])
        enter = np.maximum(edges.min(axis=0).max(axis=1), 0)[:, None]
        leave = np.minimum(edges.max(axis=0).min(axis=1), 1)[:, None]
        crosses = (enter <= leave)[:, 0]
        reliable = (np.minimum(away[1:], away[:-1]) < TOO_FAR) & np.isfinite(along).all(axis=1)
        a = box.from_unit(near + enter * along)
        b = box.from_unit(near + leave * along)
    return np.where(flip, b, a), np.where(flip, a, b), crosses & reliable


def until_gone(points: Array, box: Box) -> Array:
    """A path up to the step that takes it out of the box for good."""
    last_inside = np.flatnonzero(box.holds(points)).max(initial=0)
    return points[: last_inside + 2]


def tangent_ends(points: Array, slopes: Array, box: Box) -> tuple[Array, Array]:
    """The left and right ends of a tangent at each point. All look equally long, however steep."""
    way = np.column_stack([np.ones(len(points)), slopes])
    reach = TANGENT_REACH * way / np.linalg.norm(way / box.span, axis=1, keepdims=True)
    return points - reach, points + reach


def contours_of(x: Array, y: Array, z: Array) -> Tracer:
    """A tracer for a grid of heights: `lines(level)` lists the pieces of one contour."""
    return contourpy.contour_generator(x, y, z, line_type="Separate", fill_type="OuterOffset")


def outlines(tracer: Tracer, low: float, high: float) -> list[Array]:
    """The edges of the ground between two heights, and those of the holes in it."""
    patches = zip(*tracer.filled(low, high), strict=True)
    return [edge for points, offsets in patches for edge in np.split(points, offsets[1:-1])]


def around(points: Array, margin: float, aspect: float | None = None) -> Box:
    """A box round the points. With an `aspect`, width over height, it grows to that shape."""
    low, high = points.min(axis=0), points.max(axis=0)
    middle = (low + high) / 2
    half = (high - low) / 2
    if half.max() <= ROUNDING * abs(middle).max():
        half = np.full(len(half), abs(middle).max() / 2 or 1.0)
    if aspect:
        half = np.array([aspect, 1]) * max(half[0] / aspect, half[1])
    low, high = middle - half * (1 + margin), middle + half * (1 + margin)
    return Box(low[0], high[0], low[-1], high[-1])
