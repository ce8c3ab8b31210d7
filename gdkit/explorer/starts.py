"""The starts that a saved page prepares, as it can't work out a run from just anywhere."""

import math

import numpy as np

from ..arguments import Array
from ..drawing.terrain import Terrain
from .scene import Scene

ROUND_GAPS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
MOST_ALONG = 100  # each side of the picture
FEW = 30  # with room for fewer starts, part of a finer grid is better than all of a coarse one
FINER = 1.6  # that grid has up to this many times too many points
EDGE = 0.02  # no start is nearer to the frame than this share of the picture
NUDGE = 0.02  # "just off" the start, as a share of the picture
ELSEWHERE = 0.25  # runs that end this share of the picture apart have parted ways
MOST_HUMPS = 3
HUMP_SAMPLES = 41  # between the samples of the curve on either side of a hump


def other_starts(scene: Scene, key: str, room: int) -> list[Array]:
    """Up to `room` starts. The most telling come first, so the list may be cut short anywhere."""
    terrain = scene.terrain
    here = scene.start[terrain.show]
    with np.errstate(all="ignore"):
        telling = _beside_humps(scene) if terrain.is_curve else []
        telling += _partings(scene, key)
        grid = _grid(scene, FINER * room if room < FEW else room - len(telling))
        grid_in_order = _furthest_first(grid, here, _span(terrain))
        places = dict.fromkeys(tuple(scene.rounded(at)) for at in [*telling, *grid_in_order])
        places.pop(tuple(here), None)
        if scene.steps and scene.goal is not None and room < FEW:  # a run from the low point shows little
            places.pop(tuple(scene.rounded(scene.goal[terrain.show])), None)
        return [scene.start_at(np.array(at)) for at in places if math.isfinite(terrain.height(at))][:room]


def _span(terrain: Terrain) -> Array:
    return terrain.box.span[: len(terrain.show)]


def _beside_humps(scene: Scene) -> list[Array]:
    """A start on each side of the top of a hump, as near to it as a hand could put one."""
    x, y = scene.terrain.curve.T
    tops = np.flatnonzero((y[1:-1] > y[:-2]) & (y[1:-1] >= y[2:])) + 1
    finest = 10.0**-scene.digits
    places = []
    for i in tops[:MOST_HUMPS]:
        top = max(np.linspace(x[i - 1], x[i + 1], HUMP_SAMPLES), key=scene.terrain.height)
        nearest = scene.rounded(np.array([top]))
        places += [nearest - finest, nearest + finest, nearest]
    return places


def _partings(scene: Scene, key: str) -> list[Array]:
    """Places just off the start from which the run ends somewhere else, as beside a saddle's ridge."""
    terrain = scene.terrain
    span = _span(terrain)
    here = scene.start[terrain.show]
    end = scene.end_from(scene.start, key)
    nudges = np.diag(NUDGE * span)
    places = []
    for at in map(scene.rounded, [*(here + nudges), *(here - nudges)]):
        apart = (scene.end_from(scene.start_at(at), key) - end)[terrain.show]
        if np.linalg.norm(apart / span) > ELSEWHERE:
            places.append(at)
    return places


def _grid(scene: Scene, room: float) -> Array:
    """The finest grid that fits. It passes through the low point, so some starts lie on a bowl's axes."""
    terrain = scene.terrain
    span = _span(terrain)
    centre = scene.rounded((scene.start if scene.goal is None else scene.goal)[terrain.show])
    corner = terrain.box.corners[0, : len(span)]
    lows = corner + EDGE * span - centre
    highs = corner + (1 - EDGE) * span - centre
    pixel = span / scene.panel_size[: len(span)]
    for along in range(MOST_ALONG, 0, -1):
        gaps = np.array([_round_up(gap) for gap in pixel * scene.panel_size[0] / along])
        firsts = np.ceil(lows / gaps)
        counts = np.floor(highs / gaps) - firsts + 1
        if counts.prod() <= room:
            indices = np.array(list(np.ndindex(*counts.astype(int)))).reshape(-1, len(span))
            return centre + (firsts + indices) * gaps
    return np.empty((0, len(span)))


def _round_up(gap: float) -> float:
    power = 10.0 ** math.floor(math.log10(gap))
    return next(power * digits for digits in (*ROUND_GAPS, 10) if digits >= round(gap / power, 6))


def _furthest_first(places: Array, here: Array, span: Array) -> list[Array]:
    """Each place is the furthest from all those before it."""
    distances = np.linalg.norm((places - here) / span, axis=1)
    ordered = []
    for _ in places:
        ordered.append(places[distances.argmax()])
        distances = np.minimum(distances, np.linalg.norm((places - ordered[-1]) / span, axis=1))
    return ordered
